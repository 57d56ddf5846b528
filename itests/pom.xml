<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.ibscope</groupId>
    <artifactId>ibscope</artifactId>
    <version>1.2.0</version>
  </parent>

  <artifactId>itests</artifactId>
  <description>Tests of the built distribution: in Felix, as processes, and in the lab</description>

  <properties>
    <pax.exam.version>4.14.0</pax.exam.version>
    <selenium.version>4.53.0</selenium.version>
    <!-- Published dumps of real fabrics. Tests that need one are skipped where it is absent. -->
    <fabrics>${project.basedir}/../../shared/fabrics</fabrics>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>launcher</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ops4j.pax.exam</groupId>
      <artifactId>pax-exam-junit4</artifactId>
      <version>${pax.exam.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ops4j.pax.exam</groupId>
      <artifactId>pax-exam-container-native</artifactId>
      <version>${pax.exam.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ops4j.pax.exam</groupId>
      <artifactId>pax-exam-link-assembly</artifactId>
      <version>${pax.exam.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>jakarta.inject</groupId>
      <artifactId>jakarta.inject-api</artifactId>
      <version>1.0.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.vintage</groupId>
      <artifactId>junit-vintage-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Not selenium-java, which adds every other browser and several versions of Chrome's DevTools protocol. -->
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>${selenium.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-support</artifactId>
      <version>${selenium.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>discovery</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>kubernetes</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.ibscope</groupId>
      <artifactId>saved-fabrics</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>vendor-example</artifactId>
      <version>1.0.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The example has no parent to take the linters from, so its source meets them here. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>${project.basedir}/../examples/vendor-example/src/main/java</compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <!-- Many tests wait for a timeout or a sweep, so three classes at a time keep two cores busy. Each fork has its own lab. -->
          <forkCount>3</forkCount>
          <!-- The same order everywhere, and the long Lab classes start early enough not to end alone. -->
          <runOrder>alphabetical</runOrder>
          <environmentVariables>
            <PATH>${project.basedir}/bin:${env.PATH}</PATH>
            <!-- Browser gives Selenium both programs. Should Selenium Manager ever run, it stays off the network. -->
            <SE_OFFLINE>true</SE_OFFLINE>
            <SE_AVOID_STATS>true</SE_AVOID_STATS>
          </environmentVariables>
          <argLine>${test.jvm}</argLine>
          <systemPropertyVariables>
            <lab>${lab}</lab>
            <!-- Pax Exam would set this itself, but Felix reads it only once, and InProcess may start Felix first. -->
            <java.protocol.handler.pkgs>org.ops4j.pax.url</java.protocol.handler.pkgs>
            <root>${project.basedir}/..</root>
            <fabrics>${fabrics}</fabrics>
            <org.slf4j.simpleLogger.defaultLogLevel>warn</org.slf4j.simpleLogger.defaultLogLevel>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
