<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>bundles</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>report-page</artifactId>
  <description>The report as a web page with a map</description>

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
      <artifactId>health</artifactId>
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
      <groupId>org.webjars.npm</groupId>
      <artifactId>d3</artifactId>
      <version>7.9.0</version>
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
      <!-- Of the WebJar, the bundle takes only the minified library and its licence.
           The names are repeated because bnd would now fill in the parent's. -->
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: org.ibscope.${project.artifactId}
            Bundle-Name: ibscope ${project.artifactId}
            -includeresource: org/ibscope/page/internal/d3/=@d3-[0-9.]*.jar!/*/(LICENSE|d3.min.js);flatten:=true
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
