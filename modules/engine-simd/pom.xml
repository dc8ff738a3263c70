<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.smallbatch</groupId>
    <artifactId>smallbatch</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>smallbatch-engine-simd</artifactId>
  <description>The default engine, on the Java Vector API.</description>

  <properties>
    <!-- javac's release option hides incubator modules, so this module is built with source and target alone. -->
    <maven.compiler.release/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-model</artifactId>
    </dependency>
    <dependency>
      <groupId>org.smallbatch</groupId>
      <artifactId>smallbatch-engine-contract</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>-Xlint:-options</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The width of NEON, which every processor has. -->
          <execution>
            <id>128-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>**/CompilationTest.java</exclude>
              </excludes>
              <reportNameSuffix>128-bit</reportNameSuffix>
              <systemPropertyVariables>
                <smallbatch.simd.bits>128</smallbatch.simd.bits>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <!-- The width of AVX-512, which the JVM emulates where it must. -->
          <execution>
            <id>512-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>**/CompilationTest.java</exclude>
                <exclude>**/CrewTest.java</exclude>
              </excludes>
              <reportNameSuffix>512-bit</reportNameSuffix>
              <systemPropertyVariables>
                <smallbatch.simd.bits>512</smallbatch.simd.bits>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <!-- src/lint/module-info.java says why. -->
              <compilerArgs combine.children="append">
                <arg>--patch-module=jdk.incubator.vector=${project.basedir}/src/lint</arg>
                <arg>-implicit:none</arg>
              </compilerArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
