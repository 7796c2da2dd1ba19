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

  <artifactId>alone</artifactId>
  <description>Rowsmith and nothing else, to see what it brings along.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-junit</artifactId>
      <version>${rowsmith.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-factory-domain</artifactId>
      <version>${rowsmith.version}</version>
    </dependency>
  </dependencies>
</project>
