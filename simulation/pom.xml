<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-parent</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>anole-simulation</artifactId>
  <description>The decisions of coordinator, agents and operator, under a seeded clock, network and faults.</description>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-crds</artifactId><scope>test</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-runtime</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <!-- The operator's decisions need nothing of Quarkus. -->
    <dependency>
      <groupId>dev.anole</groupId><artifactId>anole-operator</artifactId><version>${project.version}</version><scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version><scope>test</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
    </plugins>
  </build>
</project>
