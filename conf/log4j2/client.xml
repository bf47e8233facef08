<?xml version="1.0" encoding="UTF-8"?>
<!-- Commands that a person runs. Standard output is left to the command's own result. -->
<Configuration>
  <Appenders>
    <Console name="traces" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{HH:mm:ss} %-5level %logger{1}: %msg%n"/>
    </Console>
    <Console name="brief" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{HH:mm:ss} %-5level %logger{1}: %msg%notEmpty{ [%replace{%ex{1}}{\s+$}{}]}%n"
                     alwaysWriteExceptions="false"/>
    </Console>
    <Console name="result" target="SYSTEM_OUT">
      <LevelMatchFilter level="info"/>
      <PatternLayout pattern="%msg%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.storm" level="warn"/>
    <Logger name="org.apache.storm.StormSubmitter" level="${sys:storm.client.log.level:-info}"/>
    <Logger name="org.apache.storm.healthcheck" level="info"/>
    <!-- Storm's commands log their results. -->
    <Logger name="org.apache.storm.command" level="info" additivity="false">
      <AppenderRef ref="result"/>
      <AppenderRef ref="brief" level="warn"/>
    </Logger>
    <!-- Logs each seed that does not answer. -->
    <Logger name="org.apache.storm.utils.NimbusClient" level="warn" additivity="false">
      <AppenderRef ref="brief"/>
    </Logger>
    <!-- Prints a stack trace when it closes a connection that is already broken. -->
    <Logger name="org.apache.storm.thrift.transport.TIOStreamTransport" level="error"/>
    <Root level="info">
      <AppenderRef ref="${sys:storm.client.log.appender:-traces}"/>
    </Root>
  </Loggers>
</Configuration>
