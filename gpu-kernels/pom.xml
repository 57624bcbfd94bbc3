<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.zkspark</groupId>
    <artifactId>zkspark-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gpu-kernels</artifactId>
  <description>Field and curve arithmetic on the CPU and on CUDA, with no Spark in it</description>

  <dependencies>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <version>${jcuda.version}</version>
      <exclusions>
        <!-- Its classifier is a property that only JCuda's own build defines. -->
        <exclusion>
          <groupId>org.jcuda</groupId>
          <artifactId>jcuda-natives</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>linux-x86_64</classifier>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-console</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- After javac, which empties its output folders when it rebuilds them. -->
    <profile>
      <id>kernels</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>${project.basedir}/compile-kernels.sh</executable>
            </configuration>
            <executions>
              <execution>
                <id>kernels</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <arguments>
                    <argument>${project.basedir}/src/main/cuda</argument>
                    <argument>${project.build.outputDirectory}/dev/zkspark/cuda</argument>
                    <argument>${cuda.archs}</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>test-kernels</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>${maven.test.skip}</skip>
                  <arguments>
                    <argument>${project.basedir}/src/test/cuda</argument>
                    <argument>${project.build.testOutputDirectory}/dev/zkspark/cuda</argument>
                    <argument>${cuda.archs}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
