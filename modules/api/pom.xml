<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.smallbatch</groupId>
    <artifactId>smallbatch</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>smallbatch-api</artifactId>
  <description>The Java facade.</description>

  <dependencies>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-report</artifactId>
    </dependency>
    <!-- It is public too, and users get it with this. -->
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-theory</artifactId>
    </dependency>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-engine-simd</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- Managed versions do not reach a user's project, where Arbiter's and Deeplearning4j's older ones would win. -->
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Tests hold results bit for bit, so they use the one vector width that every processor has. -->
          <systemPropertyVariables>
            <smallbatch.simd.bits>128</smallbatch.simd.bits>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
