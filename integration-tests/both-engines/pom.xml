<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rowsmith</groupId>
    <artifactId>rowsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>rowsmith-both-engines-tests</artifactId>
  <name>Rowsmith tests on both engines</name>
  <description>Every feature of the library on both engines, in one JVM.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-factory-domain</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-generator</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- These two are here for ArchitectureTest to read. -->
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-scalatest_2.13</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.rowsmith</groupId>
      <artifactId>rowsmith-maven-plugin</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-connect_2.13</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_4.2_2.13</artifactId>
      <version>4.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Many tests here choose the engines of a sample run, and these variables would overrule them. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludedEnvironmentVariables>SPARK_TEST_MODE,SPARK_REMOTE,SPARK_TEST_WARM,RUN_ID</excludedEnvironmentVariables>
          <!-- No result may depend on the machine's locale or time zone, so the tests run under awkward ones. -->
          <argLine>${test.jvm.opens} ${test.jvm.flags} -Duser.language=tr -Duser.country=TR -Duser.timezone=Asia/Kolkata</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutates the code that decides a verdict. Code that only words a failure is left out. -->
    <profile>
      <id>mutation</id>
      <dependencies>
        <dependency>
          <groupId>dev.rowsmith</groupId>
          <artifactId>rowsmith-assertions</artifactId>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <id>rules</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
                <configuration>
                  <targetClasses>dev.rowsmith.assertions.internal.rule.*</targetClasses>
                  <targetTests>dev.rowsmith.assertions.internal.rule.*</targetTests>
                  <reportsDirectory>${project.build.directory}/mutation/rules</reportsDirectory>
                  <timeoutConstant>2000</timeoutConstant>
                  <skip>${mutation.skipRules}</skip>
                </configuration>
              </execution>
              <execution>
                <id>spark</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
                <configuration>
                  <targetClasses>${mutation.classes}</targetClasses>
                  <targetTests>dev.rowsmith.assertions.*</targetTests>
                  <excludedTestClasses>*.streaming.*,*.rule.*,*.SnapshotTest,*.FactoryAssertTest,*.BothPathsTest</excludedTestClasses>
                  <reportsDirectory>${project.build.directory}/mutation/spark</reportsDirectory>
                  <timeoutConstant>30000</timeoutConstant>
                  <skip>${mutation.skipSpark}</skip>
                </configuration>
              </execution>
            </executions>
            <configuration>
              <crossModule>true</crossModule>
              <excludedClasses>*.ManyDifferences,*.SparkErrors,*.SparkFailure*,*.Limits</excludedClasses>
              <excludedMethods>literal,print,order,lambda$order*,lambda$literal*,totals,describe,names</excludedMethods>
              <argLine>${test.jvm.opens} ${test.jvm.flags} -Drowsmith.mode=local</argLine>
              <threads>2</threads>
              <outputFormats>CSV,HTML</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
      <properties>
        <mutation.classes>dev.rowsmith.assertions.internal.check.*,dev.rowsmith.assertions.internal.compare.*,dev.rowsmith.assertions.internal.spark.*</mutation.classes>
        <mutation.skipRules>false</mutation.skipRules>
        <mutation.skipSpark>false</mutation.skipSpark>
      </properties>
    </profile>
  </profiles>
</project>
