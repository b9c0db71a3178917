<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.anole</groupId><artifactId>anole-eclipse</artifactId><version>0.1.0-SNAPSHOT</version></parent>
  <artifactId>dev.anole.eclipse.tests</artifactId>
  <name>Anole Workbench Tests</name>
  <description>Tests that run inside a workbench. They are a bundle, so they are in src/main.</description>
  <dependencies>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.core</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.editor</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.launch</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.monitor</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.anole</groupId><artifactId>dev.anole.eclipse.wizard</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>compile</scope></dependency>
    <dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-launcher</artifactId><version>1.14.5</version></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version></dependency>
    <dependency><groupId>org.awaitility</groupId><artifactId>awaitility</artifactId><version>4.3.0</version></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- The end-to-end tests lend their helpers, which have to be compiled again for Java 21. -->
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${project.basedir}/../../e2e/src/test/java</root>
              </compileSourceRoots>
              <includes>
                <include>dev/anole/eclipse/**</include>
                <include>dev/anole/e2e/support/*</include>
              </includes>
              <excludes>
                <exclude>**/BareJob.java</exclude>
                <exclude>**/Desk.java</exclude>
              </excludes>
              <compilerArgs combine.self="override">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>${errorprone.options} -Xep:NullAway:OFF</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin><artifactId>maven-clean-plugin</artifactId></plugin>
      <plugin><artifactId>maven-dependency-plugin</artifactId></plugin>
      <plugin><groupId>biz.aQute.bnd</groupId><artifactId>bnd-maven-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
