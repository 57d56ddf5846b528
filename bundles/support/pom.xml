<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>bundles</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>support</artifactId>
  <description>support-bundle, and the pseudonyms in it</description>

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
      <artifactId>discovery</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>health</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>capture</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
