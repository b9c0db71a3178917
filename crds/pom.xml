<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-parent</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>anole-crds</artifactId>
  <description>The MPIJob resource: its model, its generated CRD, and the plan that it stands for.</description>
  <properties><maven.compiler.release>21</maven.compiler.release></properties>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>anole-protocol</artifactId></dependency>
    <dependency><groupId>io.fabric8</groupId><artifactId>kubernetes-client-api</artifactId><version>${fabric8.version}</version></dependency>
    <dependency><groupId>io.fabric8</groupId><artifactId>generator-annotations</artifactId><version>${fabric8.version}</version></dependency>
    <dependency><groupId>org.snakeyaml</groupId><artifactId>snakeyaml-engine</artifactId><version>2.10</version></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-text</artifactId><version>1.15.0</version></dependency>
    <!-- Regular expressions that take linear time, and mean what they do to the API server. -->
    <dependency><groupId>com.google.re2j</groupId><artifactId>re2j</artifactId><version>1.8</version></dependency>
    <!-- Needed only while the CRD is generated. -->
    <dependency><groupId>io.fabric8</groupId><artifactId>crd-generator-api-v2</artifactId><version>${fabric8.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version><scope>provided</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
  </dependencies>
  <build>
    <finalName>anole-crds</finalName>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>crd</id>
            <phase>process-classes</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <mainClass>dev.anole.crds.CrdWriter</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments><argument>${project.build.outputDirectory}/META-INF/fabric8</argument></arguments>
            </configuration>
          </execution>
          <execution>
            <id>schema</id>
            <phase>process-classes</phase>
            <goals><goal>java</goal></goals>
            <configuration>
              <mainClass>dev.anole.crds.formats.manifest.SchemaWriter</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments><argument>${project.build.outputDirectory}</argument></arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
