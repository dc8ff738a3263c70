<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.smallbatch</groupId>
    <artifactId>smallbatch</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>smallbatch-studies</artifactId>
  <description>The theory's tables and plots.</description>

  <dependencies>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-data</artifactId>
    </dependency>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-theory</artifactId>
    </dependency>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-figures</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
