<?xml version="1.0" encoding="UTF-8"?>
<!-- Commands that a person runs. Standard output is left to the command's own result. -->
<Configuration>
  <Appenders>
    <Console name="terminal" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{HH:mm:ss} %-5level %logger{1}: %msg%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.storm" level="warn"/>
    <Logger name="org.apache.storm.StormSubmitter" level="${sys:storm.client.log.level:-info}"/>
    <Logger name="org.apache.storm.command" level="info"/>
    <!-- Prints a stack trace when it closes a connection that is already broken. -->
    <Logger name="org.apache.storm.thrift.transport.TIOStreamTransport" level="error"/>
    <Root level="info">
      <AppenderRef ref="terminal"/>
    </Root>
  </Loggers>
</Configuration>
