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

  <artifactId>storm-distribution</artifactId>
  <packaging>pom</packaging>
  <description>Assembles the tarball, and the same folder unpacked, in the checkout's target folder.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-perf</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The scope keeps Maven Resolver out of lib, and the libraries that it shares with Storm in. -->
    <dependency>
      <groupId>eu.maveniverse.maven.mima</groupId>
      <artifactId>context</artifactId>
      <version>${mima.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>eu.maveniverse.maven.mima.runtime</groupId>
      <artifactId>standalone-static</artifactId>
      <version>${mima.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- The same for the page's libraries. -->
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>${jetty.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <version>${prometheus.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>d3</artifactId>
      <version>${d3.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Only the binary jar has Storm's whole notice: the sources jar has a generated one. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals><goal>unpack</goal></goals>
            <configuration>
              <artifact>org.apache.storm:storm-client:${storm.base.version}</artifact>
              <includes>META-INF/NOTICE</includes>
              <outputDirectory>${project.build.directory}/stock</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals><goal>add-third-party</goal></goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <excludedScopes>test</excludedScopes>
              <force>true</force>
              <acceptPomPackaging>true</acceptPomPackaging>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <finalName>storm-${project.version}</finalName>
          <outputDirectory>${root}/target</outputDirectory>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors>
                <descriptor>folder.xml</descriptor>
                <descriptor>tarball.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>notice</id>
            <phase>prepare-package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <concat destfile="${project.build.directory}/NOTICE" fixlastline="true">
                  <file file="${root}/NOTICE"/>
                  <string value="${line.separator}"/>
                  <file file="${project.build.directory}/stock/META-INF/NOTICE"/>
                </concat>
                <copy file="${root}/storm-shaded-deps/target/licenses/THIRD-PARTY.txt"
                      tofile="${project.build.directory}/THIRD-PARTY-SHADED.txt" overwrite="true"/>
                <!-- The assembly only adds files: a library that was replaced must not linger. -->
                <delete file="${root}/target/built"/>
                <delete quiet="true">
                  <fileset dir="${root}/target/storm-${project.version}" includes="lib*/**/*.jar"/>
                </delete>
              </target>
            </configuration>
          </execution>
          <execution>
            <!-- Tells bin/storm that the folder is complete, and what its name is. -->
            <id>stamp</id>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <checksum file="${root}/target/storm-${project.version}.tar.gz" algorithm="SHA-512" fileext=".sha512"
                          format="MD5SUM" forceOverwrite="true"/>
                <echo file="${root}/target/built" message="storm-${project.version}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
