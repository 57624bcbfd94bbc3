#!/usr/bin/env bash
# Usage: ./submit.sh [spark-submit options] COMMAND [options]
#
#   ZKSPARK_JAR   the jar to run; without it, this checkout's is built when missing or stale
#   SPARK_HOME    the Spark to run on; without it, Maven fetches Spark's jars
set -eo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
built_jar=$root/spark-job/target/zkspark.jar
fetched_spark=$root/spark-job/target/spark

spark_options=()
command=()

fail() {
  echo "zkspark: $2" >&2
  exit "$1"
}

wrong_usage() {
  fail 2 "$1"$'\nUsage: ./submit.sh [spark-submit options] COMMAND [options]'
}

is_spark_switch() {
  [[ $1 =~ ^(--load-spark-defaults|--supervise|--verbose|-v)$ ]]
}

takes_spark_value() {
  case $1 in
    --archives | --class | --conf | -c | --deploy-mode | --driver-class-path | --driver-cores | \
      --driver-default-class-path | --driver-java-options | --driver-library-path | \
      --driver-memory | --exclude-packages | --executor-cores | --executor-memory | \
      --extra-properties-file | --files | --jars | --keytab | --master | --name | \
      --num-executors | --packages | --principal | --properties-file | --proxy-user | \
      --py-files | --queue | --remote | --repositories | --total-executor-cores) true ;;
    *) false ;;
  esac
}

asks_for_text() {
  [[ $1 =~ ^(--help|-h|--version|-V)$ ]]
}

add_spark_option() {
  # Spark looks for a relative discovery script in the current folder, which may be any.
  local script=$root/conf/discover-gpus.sh
  if [[ $1 == *properties-file && $2 -ef $root/conf/standalone.properties ]]; then
    spark_options=(--conf "spark.worker.resource.gpu.discoveryScript=$script" "${spark_options[@]}")
  elif [[ $1 == *properties-file && $2 -ef $root/conf/yarn.properties ]]; then
    spark_options=(--conf "spark.yarn.dist.files=$script" "${spark_options[@]}")
  fi
  spark_options+=("$1" "$2")
}

split_arguments() {
  while [[ $1 == -* ]] && ! asks_for_text "$1"; do
    if is_spark_switch "$1"; then
      spark_options+=("$1")
    elif ! takes_spark_value "${1%%=*}"; then
      wrong_usage "${1%%=*} is no spark-submit option. A command's options belong after COMMAND."
    elif [[ $1 == *=* ]]; then
      add_spark_option "${1%%=*}" "${1#*=}"
    elif (($# > 1)); then
      add_spark_option "$1" "$2"
      shift
    else
      wrong_usage "$1 needs a value."
    fi
    shift
  done
  command=("$@")

  local word
  for word in "${command[@]}"; do
    if asks_for_text "$word"; then
      # Text is printed here, and never sent to a cluster.
      spark_options=(--master local --deploy-mode client)
      return
    fi
  done
  (($# > 0)) || wrong_usage "COMMAND is missing. --help lists the commands."
  for word in "${command[@]}"; do
    if is_spark_switch "$word" || takes_spark_value "${word%%=*}"; then
      wrong_usage "${word%%=*} is a spark-submit option. It belongs before the command, $1."
    fi
  done
}

# Whether the file $1 is missing, or older than anything at or under the other paths.
is_stale() {
  [[ ! -f $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]
}

build() {
  command -v mvn >/dev/null ||
    fail 1 "Maven is needed to build the jar or fetch Spark. Install it, or set ZKSPARK_JAR and SPARK_HOME."
  echo "zkspark: building with Maven" >&2
  (cd "$root" && mvn --batch-mode --quiet -DskipTests -Dmaven.test.skip '-P!lint,!error-prone' "$@" package) \
    </dev/null >&2 || fail 1 "the build failed."
}

build_what_is_stale() {
  local poms=("$root"/pom.xml "$root"/*/pom.xml)
  if [[ -n $ZKSPARK_JAR && -f $fetched_spark/RELEASE ]]; then
    return
  elif [[ -z $SPARK_HOME ]] && is_stale "$fetched_spark/RELEASE" "${poms[@]}"; then
    rm -rf "$fetched_spark"
    build -Pspark-home
    # This file tells Spark that it is a distribution, with its jars in jars/.
    touch "$fetched_spark/RELEASE"
  elif [[ -z $ZKSPARK_JAR ]] &&
    is_stale "$built_jar" "${poms[@]}" "$root"/*/src/main "$root"/gpu-kernels/compile-kernels.sh; then
    build
  fi
}

split_arguments "$@"
[[ -z $ZKSPARK_JAR || $ZKSPARK_JAR == *:/* || -f $ZKSPARK_JAR ]] ||
  fail 2 "ZKSPARK_JAR names no file: $ZKSPARK_JAR"
[[ -z $SPARK_HOME || -x $SPARK_HOME/bin/spark-submit ]] ||
  fail 4 "SPARK_HOME has no bin/spark-submit: $SPARK_HOME"
build_what_is_stale

if [[ -n $SPARK_HOME ]]; then
  spark_submit=$SPARK_HOME/bin/spark-submit
else
  export SPARK_HOME=$fetched_spark
  spark_submit=$root/scripts/spark-submit.sh
fi
export LOG4J_CONFIGURATION_FILE=${LOG4J_CONFIGURATION_FILE:-$root/conf/log4j2.properties}
# With no locale, as under cron or in a container, Java could open only ASCII file names.
[[ $(locale charmap 2>/dev/null) != ANSI_X3.4-1968 ]] || export LC_ALL=C.UTF-8

# No master is named here: spark-submit takes local[*] when no option, file or variable has one.
exec "$spark_submit" --class dev.zkspark.cli.Main "${spark_options[@]}" \
  "${ZKSPARK_JAR:-$built_jar}" "${command[@]}"
