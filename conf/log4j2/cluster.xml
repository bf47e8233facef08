<?xml version="1.0" encoding="UTF-8"?>
<!-- The daemons. Each logs to its own file under storm.log.dir. -->
<Configuration monitorInterval="60" shutdownHook="disable">
  <Properties>
    <Property name="file">${sys:storm.log.dir}/${sys:logfile.name}</Property>
    <Property name="line">%d{ISO8601} %-5level [%thread] %logger{1.}: %msg%n</Property>
  </Properties>
  <Appenders>
    <RollingFile name="daemon" fileName="${file}" filePattern="${file}.%i.gz">
      <PatternLayout pattern="${line}"/>
      <SizeBasedTriggeringPolicy size="100 MB"/>
      <DefaultRolloverStrategy max="9"/>
    </RollingFile>
    <RollingFile name="access" fileName="${sys:storm.log.dir}/access-${sys:daemon.name}.log"
                 filePattern="${sys:storm.log.dir}/access-${sys:daemon.name}.log.%i.gz" createOnDemand="true">
      <PatternLayout pattern="${line}"/>
      <SizeBasedTriggeringPolicy size="100 MB"/>
      <DefaultRolloverStrategy max="9"/>
    </RollingFile>
    <!-- So that a daemon which cannot start says why where it was started. -->
    <Console name="terminal" target="SYSTEM_ERR" direct="true">
      <PatternLayout pattern="${line}"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.storm.logging.ThriftAccessLogger" level="info" additivity="false">
      <AppenderRef ref="access"/>
    </Logger>
    <Root level="info">
      <AppenderRef ref="daemon"/>
      <AppenderRef ref="terminal" level="error"/>
    </Root>
  </Loggers>
</Configuration>
