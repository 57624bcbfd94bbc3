#!/usr/bin/env bash
# Runs the built jar on the oldest Spark that it supports, with that Spark's jars from Maven.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
spark=$(mktemp -d)
trap 'rm -rf "$spark"' EXIT

cat >"$spark/pom.xml" <<'POM'
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.zkspark</groupId>
  <artifactId>oldest-spark</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>3.5.0</version>
    </dependency>
  </dependencies>
</project>
POM
mvn --batch-mode --quiet --file "$spark/pom.xml" -DoutputDirectory="$spark/jars" \
  org.apache.maven.plugins:maven-dependency-plugin:3.9.0:copy-dependencies

mkdir "$spark/bin"
ln -s "$project/scripts/spark-submit.sh" "$spark/bin/spark-submit"
touch "$spark/RELEASE"
"$project/.ci/tour.sh" "$spark" "$@"
