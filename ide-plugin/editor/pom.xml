<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-eclipse</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>dev.anole.eclipse.editor</artifactId>
  <name>Anole Editor</name>
  <description>The editor for MPIJob manifests and JDL.</description>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.core</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin><groupId>biz.aQute.bnd</groupId><artifactId>bnd-maven-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
