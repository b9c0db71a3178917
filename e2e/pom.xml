<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-parent</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>anole-e2e</artifactId>
  <description>Tests and benchmarks of the built product. The Makefile picks them by tag.</description>
  <properties>
    <e2e.groups>architecture</e2e.groups>
  </properties>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-protocol</artifactId><scope>test</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-crds</artifactId><scope>test</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-runtime</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.bouncycastle</groupId><artifactId>bcpkix-jdk18on</artifactId><scope>test</scope></dependency>
    <dependency>
      <groupId>io.fabric8</groupId><artifactId>kubernetes-client</artifactId><version>${fabric8.version}</version><scope>test</scope>
      <exclusions><exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-httpclient-vertx</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>io.fabric8</groupId><artifactId>kubernetes-httpclient-jdk</artifactId><version>${fabric8.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version><scope>test</scope></dependency>
    <dependency><groupId>org.awaitility</groupId><artifactId>awaitility</artifactId><version>4.3.0</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <groups>${e2e.groups}</groups>
          <includes><include>**/*Test.java</include><include>**/*Benchmark.java</include></includes>
          <!-- A light JVM leaves the cores to what is measured. -->
          <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables><anole.root>${project.basedir}/..</anole.root></systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
