<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-eclipse</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>dev.anole.eclipse.core</artifactId>
  <name>Anole Core</name>
  <description>The client and its libraries, and what the other bundles share. It has no user interface.</description>
  <dependencies>
    <dependency>
      <groupId>dev.anole</groupId><artifactId>anole-client</artifactId>
      <!-- A third of the bundle, for parts of Kubernetes that the client never asks about. -->
      <exclusions>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-admissionregistration</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-flowcontrol</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-gatewayapi</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-networking</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-resource</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-storageclass</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version><scope>runtime</scope></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin><artifactId>maven-clean-plugin</artifactId></plugin>
      <plugin><artifactId>maven-dependency-plugin</artifactId></plugin>
      <plugin><groupId>biz.aQute.bnd</groupId><artifactId>bnd-maven-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
