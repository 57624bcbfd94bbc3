#!/usr/bin/env bash
# Stands in for bin/spark-submit where SPARK_HOME holds only Spark's jars, as Maven fetches them.
set -eo pipefail

export SPARK_SCALA_VERSION=2.13

# Spark's launcher works out the JVM's command line. It prints a NUL and a newline, and then each
# word with a NUL after it.
words=()
while IFS= read -r -d '' word; do
  # Only Spark's machine learning uses this module, and Java warns about it on every start.
  [[ $word == --add-modules=jdk.incubator.vector ]] || words+=("$word")
done < <("${JAVA_HOME:+$JAVA_HOME/bin/}java" -Xmx128m -XX:TieredStopAtLevel=1 \
  -cp "$SPARK_HOME/jars/*" org.apache.spark.launcher.Main org.apache.spark.deploy.SparkSubmit "$@")

# With no words, the launcher has said what is wrong.
((${#words[@]} > 1)) || exit 1
exec "${words[1]#$'\n'}" "${words[@]:2}"
