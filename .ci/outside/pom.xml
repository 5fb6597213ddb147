<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>penguins</artifactId>
  <version>1</version>
  <description>A project that knows Somata only as an installed library.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <somata.version>0.1.0-SNAPSHOT</somata.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.somata</groupId>
      <artifactId>somata-io</artifactId>
      <version>${somata.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.somata</groupId>
      <artifactId>somata-report</artifactId>
      <version>${somata.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <!-- mvn compile exec:exec -Dtable=penguins.csv -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>--add-modules=jdk.incubator.vector</argument>
            <argument>--module-path</argument>
            <modulepath/>
            <argument>--add-modules=ALL-MODULE-PATH</argument>
            <argument>--module=example/example.Penguins</argument>
            <argument>${table}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
