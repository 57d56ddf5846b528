<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/*</include>
        <include>compat/*</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>deploy/README</include>
        <include>lib/*</include>
        <include>profiles/*</include>
        <include>share/**</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>

  <!-- Jars go by their names alone, so that a new version replaces the old one. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <includes>
        <include>org.ibscope:launcher</include>
        <include>org.apache.felix:org.apache.felix.framework</include>
        <include>org.slf4j:*</include>
        <include>info.picocli:picocli</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>bundles/shell</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <includes>
        <include>org.ibscope:shell</include>
        <include>org.apache.felix:org.apache.felix.gogo.*</include>
        <include>org.jline:jline</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>bundles</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <excludes>
        <exclude>org.ibscope:launcher</exclude>
        <exclude>org.apache.felix:org.apache.felix.framework</exclude>
        <exclude>org.slf4j:*</exclude>
        <exclude>info.picocli:picocli</exclude>
        <exclude>org.ibscope:shell</exclude>
        <exclude>org.apache.felix:org.apache.felix.gogo.*</exclude>
        <exclude>org.jline:jline</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
