<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>bundles</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>vendor-phy</artifactId>
  <description>The physical layer of NVIDIA's devices: bit errors, optics, temperature, fans, power and PCIe</description>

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
      <artifactId>discovery</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <!-- Only the commands scan. Without discovery it still serves node-check. -->
          <bnd><![CDATA[
            Bundle-SymbolicName: org.ibscope.${project.artifactId}
            Bundle-Name: ibscope ${project.artifactId}
            Import-Package: !org.jspecify.*, org.ibscope.discovery;resolution:=optional, *
          ]]></bnd>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
