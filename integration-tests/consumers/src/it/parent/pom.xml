<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>parent</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>The versions, plugins and tests that the consumer projects share.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <rowsmith.version>@project.version@</rowsmith.version>
    <spark.version>@spark@</spark.version>
    <junit.version>@junit@</junit.version>
    <!-- A server named in the shell that runs the build is not ours to test on. -->
    <surefire.excludedEnvironmentVariables>SPARK_REMOTE</surefire.excludedEnvironmentVariables>
  </properties>

  <build>
    <testSourceDirectory>../parent/src/test/java</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <!-- snippet: install-surefire -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>--add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <!-- end snippet -->
    </plugins>
  </build>
</project>
