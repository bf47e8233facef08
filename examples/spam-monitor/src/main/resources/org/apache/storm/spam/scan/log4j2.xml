<?xml version="1.0" encoding="UTF-8"?>
<!-- scan keeps the terminal for its result. The detections and Storm's warnings go to a file under its state. -->
<Configuration shutdownHook="disable">
  <Appenders>
    <RollingFile name="file" fileName="${sys:spam.log}" filePattern="${sys:spam.log}.%i" createOnDemand="true">
      <PatternLayout charset="UTF-8" pattern="%d{ISO8601} %-5level %logger{1}: %msg%n"/>
      <SizeBasedTriggeringPolicy size="100 MB"/>
      <DefaultRolloverStrategy max="4"/>
    </RollingFile>
    <Console name="terminal" target="SYSTEM_ERR">
      <PatternLayout pattern="scan: %msg%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.storm.spam" level="info"/>
    <!-- Says why, when Storm ends the process. -->
    <Logger name="org.apache.storm.utils.Utils" level="error">
      <AppenderRef ref="terminal"/>
    </Logger>
    <Root level="warn">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
