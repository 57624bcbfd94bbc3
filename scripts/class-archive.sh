#!/usr/bin/env bash
# Usage: class-archive.sh JAVA SPARK_SUBMIT JAR FOLDER
#
# Prints the path of a class-data archive of the Spark in SPARK_HOME, and makes it first if FOLDER
# has none for this Spark and Java. Prints nothing if there can be none. From such an archive, a JVM
# maps classes that are already parsed and verified.
set -eo pipefail

java=$1 spark_submit=$2 jar=$3 folder=$4
scripts=$(dirname "${BASH_SOURCE[0]}")

# The JVM ignores an archive whose jars have changed. This name makes sure that it gets a new one.
# The job's own jar may change: the JVM compares the checksum of each of its classes.
identity=$(stat -Lc '%n %s %Y' "${java%/bin/java}"/lib/server/* "$SPARK_HOME"/jars/* 2>/dev/null | cksum)
prefix=$folder/${identity%% *}

# The name that the archive in the file $1 should have. It ends in the checksum of the content.
name_of() {
  local sum
  sum=$(cksum 2>/dev/null <"$1") && echo "$prefix-${sum%% *}.jsa"
}

# Sets archive, and fails if there is none. A damaged one is removed: it would crash the JVM.
find_archive() {
  for archive in "$prefix"-*.jsa; do
    [[ -r $archive ]] || continue
    [[ $(name_of "$archive") != "$archive" ]] || return 0
    rm -f "$archive" 2>/dev/null || true
  done
  return 1
}

# A short job loads the classes, and the JVM writes them out as it exits. Only a whole archive gets
# its name, so jobs that start together each make their own. An empty one records a failure.
make_archive() {
  local scratch status=0
  scratch=$(mktemp -d "$folder/unfinished-archive.XXXXXX" 2>/dev/null) || return 0
  echo "zkspark: archiving Spark's classes in $folder, so that later runs start sooner" >&2
  # Earlier Sparks and interrupted runs leave these. One that is still wanted is made again.
  find "$folder" -mindepth 1 -maxdepth 1 -mtime +30 -regextype posix-extended \
    -regex '.*/([0-9]+-[0-9]+\.jsa|unfinished-archive\.\w{6})' -exec rm -rf {} + 2>/dev/null || true
  SPARK_SUBMIT_OPTS="\"-XX:ArchiveClassesAtExit=$scratch/classes\"" "$spark_submit" \
    --class dev.zkspark.cli.Main --master 'local[2]' --driver-class-path "$SPARK_HOME/jars/*" \
    --properties-file "$scripts/no-settings.properties" \
    "$jar" demo --rows 64 --device cpu --scratch "file:$scratch" </dev/null >/dev/null 2>&1 &&
    sync "$scratch/classes" 2>/dev/null || status=$?
  if ((status == 130)); then
    # Ctrl-C is no failure. The JVM has caught it, so the shell would go on.
    rm -rf "$scratch"
    exit 130
  elif ((status != 0)); then
    touch -a "$(name_of /dev/null)"
  elif ! find_archive; then
    mv -f "$scratch/classes" "$(name_of "$scratch/classes")"
  fi
  rm -rf "$scratch"
}

if ! find_archive; then
  mkdir -p "$folder" 2>/dev/null && make_archive && find_archive || exit 0
fi
[[ ! -s $archive ]] || echo "$archive"
