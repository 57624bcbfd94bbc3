#!/usr/bin/env bash
# Usage: ./submit.sh [spark-submit options] COMMAND [options]
#
#   ZKSPARK_JAR   the jar to run; without it, a release runs its own, and a checkout builds one
#   SPARK_HOME    the Spark to run on; without it, a release takes the one on the PATH, and a
#                 checkout has Maven fetch Spark's jars
#   ZKSPARK_CACHE where to keep what shortens a local job's start; empty for nowhere
set -eo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
own_jar=$root/spark-job/target/zkspark.jar
fetched_spark=$root/spark-job/target/spark

spark_options=()
properties=
extra_properties=()
command=()
text_only=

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
  case $1 in
    --properties-file) properties=$2 ;;
    --extra-properties-file) extra_properties+=("$2") && spark_options+=("$1" "$2") ;;
    -c) spark_options+=(--conf "$2") ;;
    *) spark_options+=("$1" "$2") ;;
  esac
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
      properties=
      extra_properties=()
      text_only=true
      return
    fi
  done
  (($# > 0)) || wrong_usage "COMMAND is missing. --help lists the commands."
  for word in "${command[@]}"; do
    # A contribution has a name too.
    [[ "$1 ${word%%=*}" != "ceremony --name" ]] || continue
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
    is_stale "$own_jar" "${poms[@]}" "$root"/*/src/main "$root"/gpu-kernels/compile-kernels.sh; then
    build
  fi
}

# Sets SPARK_HOME to the Spark of the spark-submit on the PATH.
find_spark_on_path() {
  local command bin
  command=$(command -v spark-submit) ||
    fail 4 "no Spark was found. Set SPARK_HOME to a Spark 3.5 or 4, or put its spark-submit on the PATH."
  bin=$(dirname "$(readlink -f "$command")")
  SPARK_HOME=${bin%/*}
  # pip and conda put PySpark's commands far from its jars, with this script to find them.
  [[ ! -x $bin/find_spark_home.py ]] || SPARK_HOME=$(env -u SPARK_HOME "$bin/find_spark_home.py") || true
  [[ -d $SPARK_HOME/jars && -x $SPARK_HOME/bin/spark-submit ]] ||
    fail 4 "$command does not lead to Spark's jars. Set SPARK_HOME to the folder that has jars/ and bin/."
  export SPARK_HOME
}

# A release has its jar beside this script, and nothing to build from.
use_release() {
  own_jar=$root/zkspark.jar
  [[ -n $ZKSPARK_JAR || -f $own_jar ]] ||
    fail 1 "$root has neither zkspark.jar nor a pom.xml to build it. Link to submit.sh, rather than copy it."
  [[ -n $SPARK_HOME ]] || find_spark_on_path
}

# The last value of the option $1. Given a prefix $2, only values with it count, and it is cut off.
option() {
  local i value=
  for ((i = 1; i < ${#spark_options[@]}; i++)); do
    if [[ ${spark_options[i - 1]} == "$1" && ${spark_options[i]} == "$2"* ]]; then
      value=${spark_options[i]#"$2"}
    fi
  done
  echo "$value"
}

# The lines of properties files as Java reads them: continued lines joined, and no backslashes.
read_properties() {
  local file
  for file; do
    [[ ! -r $file ]] || sed 's/\r$//' "$file" <(echo) | tr '\r' '\n' |
      sed -E '/^[[:space:]]*[#!]/d; :a; /\\$/ { N; s/\\\n[[:space:]]*//; ta }; s/\\(.)/\1/g'
  done
}

# The setting $1: from --conf, or else from the last of the other arguments' files that has it.
setting_in() {
  local value
  value=$(option --conf "$1=")
  [[ -n $value ]] || value=$(read_properties "${@:2}" |
    sed -nE "s/^[[:space:]]*$1[[:space:]=:]+(.*[^[:space:]])[[:space:]]*$/\1/p" | tail -n 1)
  echo "$value"
}

setting() {
  setting_in "$1" "$defaults" "$properties" "${extra_properties[@]}"
}

# The variables that spark-submit will see, once it has read spark-env.sh, as site_NAME.
read_site_variables() {
  local name
  eval "$(
    set +e
    # shellcheck disable=SC1091
    [[ ! -f $site/spark-env.sh ]] || source "$site/spark-env.sh" >/dev/null 2>&1
    for name in JAVA_HOME HADOOP_CONF_DIR YARN_CONF_DIR MASTER DEPLOY_MODE; do
      printf 'site_%s=%q\n' "$name" "${!name}"
    done
  )"
}

# Spark looks for a relative discovery script in the current folder, which may be any.
locate_discovery_script() {
  local script=$root/conf/discover-gpus.sh file files
  for file in "$properties" "${extra_properties[@]}"; do
    if [[ $file -ef $root/conf/standalone.properties ]]; then
      spark_options=(--conf "spark.worker.resource.gpu.discoveryScript=$script" "${spark_options[@]}")
    elif [[ $file -ef $root/conf/yarn.properties ]]; then
      files=$(setting_in spark.yarn.dist.files "$defaults")
      [[ $files == *discover-gpus.sh* ]] || files+=${files:+,}$script
      spark_options+=(--conf "spark.yarn.dist.files=$files")
    fi
  done
}

# Spark reads --properties-file in place of the site's defaults, so it gets both in one file, in
# which later lines win. That file may hold secrets, so only descriptor 9 keeps it.
keep_site_defaults() {
  local both
  if [[ -n $properties && -r $defaults ]]; then
    both=$(mktemp)
    cat "$defaults" <(printf '\n\n') "$properties" >"$both"
    exec 9<"$both"
    rm "$both"
    properties=/proc/self/fd/9
  fi
}

find_master() {
  master=$(option --master)
  master=${master:-$(setting spark.master)}
  master=${master:-${site_MASTER:-local[*]}}
  mode=$(option --deploy-mode)
  mode=${mode:-$(setting spark.submit.deployMode)}
  mode=${mode:-${site_DEPLOY_MODE:-client}}
}

require_spark_module() {
  if compgen -G "$SPARK_HOME/jars/spark-core_*" >/dev/null &&
    ! compgen -G "$SPARK_HOME/jars/spark-$1_*" >/dev/null; then
    fail 4 "the Spark in $SPARK_HOME cannot use the master $master; set SPARK_HOME to the cluster's own."
  fi
}

# For these, spark-submit would print a stack trace.
refuse_what_cannot_start() {
  local version
  version=$(sed -nE 's/^JAVA_VERSION="(1\.)?([0-9]+).*/\2/p' "${java%/bin/java}/release" 2>/dev/null) || true
  ((${version:-17} >= 17)) || fail 4 "this is Java $version, but zkspark needs 17 or later; set JAVA_HOME."

  [[ -z $(option --remote) ]] || fail 4 "jobs need a SparkContext, which --remote does not give; use --master."
  [[ $mode =~ ^(client|cluster)$ ]] || wrong_usage "the deploy mode must be client or cluster, not $mode."
  case $master in
    local | local\[*\] | local-cluster\[*\])
      [[ $mode == client ]] || fail 4 "the master $master has no cluster mode."
      ;;
    yarn)
      require_spark_module yarn
      [[ -n ${site_HADOOP_CONF_DIR:-}${site_YARN_CONF_DIR:-} ]] ||
        fail 4 "the master yarn needs HADOOP_CONF_DIR, the folder of the cluster's yarn-site.xml."
      ;;
    k8s://?*) require_spark_module kubernetes ;;
    spark://?*:[0-9]* | mesos://?*) ;;
    *) fail 4 "$master is no master; use local[N], spark://HOST:PORT, yarn or k8s://https://HOST:PORT." ;;
  esac
}

# The JVM takes one set of options for class-data sharing, and does not start with some mixtures.
has_own_class_sharing() {
  local given="$SPARK_SUBMIT_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS"
  given+=" $(option --driver-java-options) $(setting spark.driver.extraJavaOptions)"
  [[ $given =~ -Xshare:|-XX:(ArchiveClassesAtExit|SharedArchiveFile|AOT) ]]
}

# Loading Spark's classes is a third of a short local job. An archive of them needs Spark's jars to
# come first on the class path, and a path that SPARK_SUBMIT_OPTS can hold.
use_class_archive() {
  local home=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}} archive=
  local folder=${ZKSPARK_CACHE-${home:+$home/zkspark/classes}}
  if [[ $master == local || $master == local\[* ]] && [[ -z $text_only && -f $jar ]] &&
    [[ $folder == /* && $folder != *[:\"\\]* ]] && ! has_own_class_sharing &&
    [[ -z $(option --driver-class-path)$(setting spark.driver.extraClassPath) ]]; then
    archive=$("$root/scripts/class-archive.sh" "$java" "$spark_submit" "$jar" "$folder") ||
      (($? != 130)) || exit 130
  fi
  if [[ -n $archive ]]; then
    spark_options+=(--driver-class-path "$SPARK_HOME/jars/*")
    # The JVM would say on standard output, which is the result's, that it cannot use an archive.
    export SPARK_SUBMIT_OPTS="\"-XX:SharedArchiveFile=$archive\" -Xlog:cds*=off $SPARK_SUBMIT_OPTS"
  fi
}

# Java 17 cannot collect garbage while a thread decompresses or takes a checksum. By default it tries
# twice, and then reports a heap as full that many local tasks have merely kept busy.
wait_for_native_calls() {
  [[ $master != local* ]] || export SPARK_SUBMIT_OPTS="-XX:+IgnoreUnrecognizedVMOptions \
-XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100 $SPARK_SUBMIT_OPTS"
}

# Whether this process can wait for a driver that runs on YARN, and show its outcome.
can_relay() {
  [[ $master == yarn && $jar != local:* &&
    $(setting spark.yarn.submit.waitAppCompletion) != [Ff][Aa][Ll][Ss][Ee] ]]
}

split_arguments "$@"
[[ -z $ZKSPARK_JAR || $ZKSPARK_JAR == *:/* || -f $ZKSPARK_JAR ]] ||
  fail 2 "ZKSPARK_JAR names no file: $ZKSPARK_JAR"
[[ -z $SPARK_HOME || -x $SPARK_HOME/bin/spark-submit ]] ||
  fail 4 "SPARK_HOME has no bin/spark-submit: $SPARK_HOME"
[[ -z $properties || -f $properties ]] || fail 2 "--properties-file names no file: $properties"
if [[ -f $root/pom.xml ]]; then
  build_what_is_stale
else
  use_release
fi

if [[ -n $SPARK_HOME ]]; then
  spark_submit=$SPARK_HOME/bin/spark-submit
else
  export SPARK_HOME=$fetched_spark
  spark_submit=$root/scripts/spark-submit.sh
fi
export LOG4J_CONFIGURATION_FILE=${LOG4J_CONFIGURATION_FILE:-$root/conf/log4j2.properties}
# With no locale, as under cron or in a container, Java could open only ASCII file names.
[[ $(locale charmap 2>/dev/null) != ANSI_X3.4-1968 ]] || export LC_ALL=C.UTF-8

jar=${ZKSPARK_JAR:-$own_jar}
site=${SPARK_CONF_DIR:-$SPARK_HOME/conf}
defaults=$site/spark-defaults.conf
read_site_variables
java=$(readlink -f "$(command -v "${site_JAVA_HOME:+$site_JAVA_HOME/bin/}java")") || true
find_master
refuse_what_cannot_start
locate_discovery_script
use_class_archive
wait_for_native_calls
keep_site_defaults
spark_options+=(${properties:+--properties-file "$properties"})

if [[ $mode == cluster ]] && can_relay; then
  exec "$spark_submit" --class dev.zkspark.cli.YarnRelay --master local --deploy-mode client \
    --properties-file "$root/scripts/no-settings.properties" \
    "$jar" "${#spark_options[@]}" "${spark_options[@]}" "$jar" "${command[@]}"
elif [[ $mode == cluster ]]; then
  echo "zkspark: the driver runs on the cluster, so the result and any message are in its log." \
    "--report FILE saves the result too." >&2
fi

# No master is named here: spark-submit takes local[*] when no option, file or variable has one.
exec "$spark_submit" --class dev.zkspark.cli.Main "${spark_options[@]}" "$jar" "${command[@]}"
