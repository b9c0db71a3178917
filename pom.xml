<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.anole</groupId>
  <artifactId>anole-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Anole</name>
  <description>Runs MPI jobs on Kubernetes and keeps them alive.</description>
  <licenses>
    <license><name>Apache-2.0</name></license>
  </licenses>

  <modules>
    <module>protocol</module>
    <module>crds</module>
    <module>operator</module>
    <module>mpi-launcher-image</module>
    <module>client</module>
    <module>cli</module>
    <module>ide-plugin</module>
    <!-- Last, because its architecture test reads the classes of all the others. -->
    <module>simulation</module>
    <module>e2e</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Fixed, so that unchanged code gives unchanged jars and image layers. -->
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <!-- Modules that run on a user's desktop lower this to 21. -->
    <maven.compiler.release>25</maven.compiler.release>
    <quarkus.version>3.33.2</quarkus.version>
    <!-- Keep these two equal to the versions that the Quarkus BOM manages. -->
    <fabric8.version>7.5.2</fabric8.version>
    <bouncycastle.version>1.84</bouncycastle.version>
    <errorprone.options>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-(test-)?sources/.* -XepOpt:NullAway:AnnotatedPackages=dev.anole -XepOpt:NullAway:JSpecifyMode=true</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>dev.anole</groupId><artifactId>anole-protocol</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.anole</groupId><artifactId>anole-crds</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.anole</groupId><artifactId>anole-client</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.bouncycastle</groupId><artifactId>bcpkix-jdk18on</artifactId><version>${bouncycastle.version}</version></dependency>
      <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.5</version></dependency>
      <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version></dependency>
      <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version><scope>provided</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-clean-plugin</artifactId><version>3.2.0</version></plugin>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
        <plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.6.4</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <parameters>true</parameters>
            <failOnWarning>true</failOnWarning>
            <compilerArgs>
              <arg>-XDcompilePolicy=simple</arg>
              <arg>--should-stop=ifError=FLOW</arg>
              <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
            </compilerArgs>
            <annotationProcessorPaths>
              <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.50.0</version></path>
              <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.13.8</version></path>
            </annotationProcessorPaths>
          </configuration>
          <executions>
            <execution>
              <id>default-compile</id>
              <configuration>
                <compilerArgs combine.children="append"><arg>${errorprone.options} -Xep:NullAway:ERROR</arg></compilerArgs>
              </configuration>
            </execution>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <compilerArgs combine.children="append"><arg>${errorprone.options} -Xep:NullAway:OFF</arg></compilerArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.8.0</version>
        <configuration>
          <java><googleJavaFormat><version>1.35.0</version></googleJavaFormat></java>
        </configuration>
        <executions><execution><goals><goal>check</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
