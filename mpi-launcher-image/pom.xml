<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-parent</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>anole-runtime</artifactId>
  <description>What runs inside a job: the coordinator and the agent.</description>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-protocol</artifactId></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><scope>test</scope></dependency>
  </dependencies>
  <build><finalName>anole-runtime</finalName></build>
</project>
