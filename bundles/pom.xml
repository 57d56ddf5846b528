<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>ibscope</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>bundles</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>core-mad</module>
    <module>fabric-model</module>
    <module>subnet</module>
    <module>transport-umad</module>
    <module>transport-sim</module>
    <module>sa-query</module>
    <module>pma</module>
    <module>discovery</module>
    <module>port-tools</module>
    <module>routing</module>
    <module>vendor-mellanox</module>
    <module>vendor-mirror</module>
    <module>vendor-phy</module>
    <module>health</module>
    <module>counters</module>
    <module>cabling</module>
    <module>diff</module>
    <module>report-page</module>
    <module>monitor</module>
    <module>history</module>
    <module>jobs</module>
    <module>node-check</module>
    <module>repair</module>
    <module>saved-fabrics</module>
    <module>vendor-adaptive</module>
    <module>traps</module>
    <module>reach</module>
    <module>job-logs</module>
    <module>notify</module>
    <module>drain</module>
    <module>kubernetes</module>
    <module>auto-isolate</module>
    <module>report</module>
    <module>certify</module>
    <module>transport-replay</module>
    <module>support</module>
    <module>capture</module>
    <module>shell</module>
    <module>package</module>
    <module>all</module>
  </modules>

  <dependencies>
    <!-- The launcher exports these to every bundle. -->
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: org.ibscope.${project.artifactId}
            Bundle-Name: ibscope ${project.artifactId}
            Import-Package: !org.jspecify.*, *
            -noimportjava: true
            -noextraheaders: true
          ]]></bnd>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>bnd-process</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
