<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>bundles</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>history</artifactId>
  <description>What serve saw, kept in SQLite; the history command</description>

  <dependencies>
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
      <artifactId>subnet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>pma</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>counters</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
    </dependency>
  </dependencies>
</project>
