<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.smallbatch</groupId>
    <artifactId>smallbatch</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>smallbatch-report</artifactId>
  <description>What a sweep found.</description>

  <dependencies>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-trainer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-figures</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>4.32.1</version>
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
