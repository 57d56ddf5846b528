<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>bundles</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>discovery</artifactId>
  <description>The fabric scan and the tools that print it</description>

  <dependencies>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>subnet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>core-mad</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>fabric-model</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>transport-sim</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>transport-sim</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
