<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.example</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>

  <artifactId>junit4</artifactId>
  <description>No Jupiter: SparkRun, and factories and assertions on the test's own session with a generated class.</description>

  <properties>
    <!-- OwnSessionTest stops its Spark, so it has to come before the one that SparkRun keeps for the JVM. -->
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-engine</artifactId>
      <version>${rowsmith.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-factory-domain</artifactId>
      <version>${rowsmith.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-generator</artifactId>
      <version>${rowsmith.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>src/test/java</testSourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <phase>generate-test-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <testSourceRoot>${project.build.directory}/generated-test-sources/rowsmith</testSourceRoot>
              <arguments>
                <argument>-cp</argument>
                <classpath/>
                <argument>dev.rowsmith.generator.GenerateClass</argument>
                <argument>--class=com.example.Payments</argument>
                <argument>--schema=src/test/resources/payments.ddl</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
