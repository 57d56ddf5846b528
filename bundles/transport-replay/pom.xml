<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>bundles</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>transport-replay</artifactId>
  <description>Capture files: --record, and the transport of --replay</description>

  <dependencies>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>core-mad</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>capture</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
