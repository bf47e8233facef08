<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by the fork profile in a module's folder: leaves Storm's checked and patched sources in target/storm. -->
<project name="patch-sources" default="patch" xmlns:if="ant:if">
  <target name="patch">
    <property name="jar" location="target/base/${module}-${base.version}-sources.jar"/>
    <property name="staging" location="target/staging"/>

    <!-- A patch has no context and would apply to any text, so this checksum is what guards its position. -->
    <checksum file="${jar}" algorithm="SHA-256" property="actual"/>
    <loadfile srcfile="sources.sha256" property="pinned">
      <filterchain><striplinebreaks/></filterchain>
    </loadfile>
    <fail message="The checksum of ${jar} is ${actual}, but ${module}/sources.sha256 pins ${pinned}. If the download is damaged, delete it there and in the local Maven repository. To change the base version, see docs/patches.md.">
      <condition><not><equals arg1="${actual}" arg2="${pinned}"/></not></condition>
    </fail>

    <delete dir="${staging}"/>
    <unzip src="${jar}" dest="${staging}"/>
    <!-- Without the ceiling git finds our repository, skips every patch and exits 0. -->
    <apply executable="git" dir="${staging}" parallel="true" skipemptyfilesets="true" failonerror="true">
      <env key="GIT_CEILING_DIRECTORIES" file="target"/>
      <arg line="-c core.autocrlf=false apply --unidiff-zero --whitespace=nowarn"/>
      <fileset dir="patches" includes="*.patch" erroronmissingdir="false"/>
    </apply>

    <available file="${staging}/${module}-version-info.properties" property="has.version.info"/>
    <echo file="${staging}/${module}-version-info.properties" if:set="has.version.info">version=${our.version}
revision=${base.version}
branch=jitter
date=${date}
srcChecksum=${actual}
</echo>

    <!-- Copy only what differs, so that an unchanged module is not compiled again. -->
    <copy todir="target/storm" overwrite="true">
      <fileset dir="${staging}"><different targetdir="target/storm"/></fileset>
    </copy>
    <delete>
      <fileset dir="target/storm"><present present="srconly" targetdir="${staging}"/></fileset>
    </delete>
    <delete dir="${staging}"/>
  </target>
</project>
