<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-eclipse</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>dev.anole.eclipse.wizard</artifactId>
  <name>Anole Wizard</name>
  <description>The New MPI Job wizard and its templates.</description>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.core</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
  </dependencies>
  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>../../examples</directory>
        <targetPath>templates</targetPath>
        <includes>
          <include>hello/hello.c</include>
          <include>heat/*.c</include>
          <include>heat/*.h</include>
          <include>divide/*</include>
          <include>grid/*</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin><groupId>biz.aQute.bnd</groupId><artifactId>bnd-maven-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
