# bin/storm reads this file first, and passes its variables on to every daemon and command.

# JAVA_HOME=/usr/lib/jvm/java-25
# STORM_EXT_CLASSPATH=/opt/plugins/*
# STORM_JAR_JVM_OPTS=-Xmx2g
