<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-parent</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>anole-protocol</artifactId>
  <description>What a job's runtime and its resource manager share: the plan, the messages and the TLS links.</description>
  <properties><maven.compiler.release>21</maven.compiler.release></properties>
  <dependencies>
    <!-- Only a resource manager issues certificates; the runtime ships without this. -->
    <dependency><groupId>org.bouncycastle</groupId><artifactId>bcpkix-jdk18on</artifactId><optional>true</optional></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><scope>test</scope></dependency>
  </dependencies>
  <build><finalName>anole-protocol</finalName></build>
</project>
