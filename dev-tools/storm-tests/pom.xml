<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.apache.storm</groupId>
    <artifactId>storm-jitter</artifactId>
    <version>2.8.3-jitter.1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>storm-own-tests</artifactId>
  <packaging>pom</packaging>
  <description>Runs Storm's own tests jars against our classes: those near our hooks, or with -Pstorm-tests all.</description>

  <properties>
    <selection>quick.txt</selection>
    <client.tests>${project.build.directory}/client</client.tests>
    <server.tests>${project.build.directory}/server</server.tests>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The libraries that those tests were compiled against. -->
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-junit-jupiter</artifactId>
      <version>5.14.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hamcrest</groupId>
      <artifactId>hamcrest</artifactId>
      <version>3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.curator</groupId>
      <artifactId>curator-test</artifactId>
      <version>5.9.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Unpacked, because the tests open their resources as files. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals><goal>unpack</goal></goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.storm</groupId>
                  <artifactId>storm-client</artifactId>
                  <version>${storm.base.version}</version>
                  <classifier>tests</classifier>
                  <outputDirectory>${client.tests}</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.storm</groupId>
                  <artifactId>storm-server</artifactId>
                  <version>${storm.base.version}</version>
                  <classifier>tests</classifier>
                  <outputDirectory>${server.tests}</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The TLS test looks for its keys under the working directory. -->
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <resources>
                <resource><directory>${client.tests}/ssl</directory></resource>
              </resources>
              <outputDirectory>${project.build.directory}/work/test/resources/ssl</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includesFile>${selection}</includesFile>
          <excludesFile>excluded.txt</excludesFile>
          <failIfNoTests>true</failIfNoTests>
          <workingDirectory>${project.build.directory}/work</workingDirectory>
          <argLine>-Xmx3g --add-opens java.base/java.lang=ALL-UNNAMED</argLine>
          <forkCount>2</forkCount>
          <systemPropertyVariables>
            <storm.home>${project.build.directory}/work</storm.home>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>client</id>
            <phase>integration-test</phase>
            <goals><goal>test</goal></goals>
            <configuration>
              <testClassesDirectory>${client.tests}</testClassesDirectory>
              <classpathDependencyExcludes>org.apache.storm:storm-server</classpathDependencyExcludes>
            </configuration>
          </execution>
          <execution>
            <id>server</id>
            <phase>integration-test</phase>
            <goals><goal>test</goal></goals>
            <configuration>
              <testClassesDirectory>${server.tests}</testClassesDirectory>
              <additionalClasspathElements>${client.tests}</additionalClasspathElements>
              <reuseForks>false</reuseForks>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>storm-tests</id>
      <properties>
        <selection>all.txt</selection>
      </properties>
    </profile>
  </profiles>
</project>
