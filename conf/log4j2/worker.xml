<?xml version="1.0" encoding="UTF-8"?>
<!-- Workers. The supervisor supplies the properties, and Storm's logviewer looks for the appender named A1. -->
<Configuration monitorInterval="60" shutdownHook="disable">
  <Properties>
    <Property name="file">${sys:workers.artifacts}/${sys:storm.id}/${sys:worker.port}/${sys:logfile.name}</Property>
  </Properties>
  <Appenders>
    <RollingFile name="A1" fileName="${file}" filePattern="${file}.%i.gz">
      <PatternLayout pattern="%d{ISO8601} %-5level [%thread] %logger{1.}: %msg%n"/>
      <SizeBasedTriggeringPolicy size="100 MB"/>
      <DefaultRolloverStrategy max="9"/>
    </RollingFile>
    <RollingFile name="out" fileName="${file}.out" filePattern="${file}.out.%i.gz" createOnDemand="true">
      <PatternLayout pattern="%msg%n"/>
      <SizeBasedTriggeringPolicy size="100 MB"/>
      <DefaultRolloverStrategy max="4"/>
    </RollingFile>
    <RollingFile name="err" fileName="${file}.err" filePattern="${file}.err.%i.gz" createOnDemand="true">
      <PatternLayout pattern="%msg%n"/>
      <SizeBasedTriggeringPolicy size="100 MB"/>
      <DefaultRolloverStrategy max="4"/>
    </RollingFile>
    <RollingFile name="metrics" fileName="${file}.metrics" filePattern="${file}.metrics.%i.gz" createOnDemand="true">
      <PatternLayout pattern="%d{ISO8601} %msg%n"/>
      <SizeBasedTriggeringPolicy size="10 MB"/>
      <DefaultRolloverStrategy max="4"/>
    </RollingFile>
  </Appenders>
  <Loggers>
    <Logger name="STDOUT" level="info" additivity="false">
      <AppenderRef ref="out"/>
    </Logger>
    <Logger name="STDERR" level="info" additivity="false">
      <AppenderRef ref="err"/>
    </Logger>
    <Logger name="org.apache.storm.metric.LoggingMetricsConsumer" level="info" additivity="false">
      <AppenderRef ref="metrics"/>
    </Logger>
    <Root level="info">
      <AppenderRef ref="A1"/>
    </Root>
  </Loggers>
</Configuration>
