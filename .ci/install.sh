#!/usr/bin/env bash
# Usage: .ci/install.sh PYTHON
#
# Builds the release, and follows docs/install.md for the archive, the wheel and a clone: each in an
# empty folder, with no nvcc. PYTHON has PySpark. Needs nvcc and cuobjdump on the PATH.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
python=${1:?Usage: $0 PYTHON}
target=$project/spark-job/target
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset SPARK_HOME ZKSPARK_JAR
export SPARK_LOCAL_IP=127.0.0.1 ZKSPARK_CACHE=$scratch/cache

fail() {
  echo "$1" >&2
  exit 1
}

build() {
  rm -f "$target"/zkspark-*.{whl,tar.gz}
  mvn --batch-mode --quiet --file "$project/pom.xml" -Dmaven.test.skip -DskipTests \
    '-Prelease,python,!lint,!error-prone' package
}

# The jar $1 must have machine code for each card, in each module of each curve.
check_machine_code() {
  local cuda=$project/gpu-kernels/src/main/cuda wanted sheet source fatbin found
  wanted=$("$project/.ci/release-cards.sh" | tr , '\n' | sort -n | paste -sd ,)
  jar --extract --file "$1" dev/zkspark/cuda
  for sheet in "$cuda"/*/sheet.cuh; do
    for source in "$cuda"/*.cu; do
      fatbin=$(basename "${sheet%/*}")-$(basename "$source" .cu).fatbin
      found=$(cuobjdump --list-elf "dev/zkspark/cuda/$fatbin" | grep -oP 'sm_\K\d+' | sort -n | paste -sd ,) || true
      [[ $found == "$wanted" ]] || fail "$fatbin has machine code for ${found:-no card}, and not for $wanted."
    done
  done
  echo "The archive has machine code for $wanted."
}

# Replaces the PATH with one folder, which has all its programs but those named.
hide() {
  local folder folders bin
  bin=$(mktemp -d -p "$scratch")
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do
    # Of two programs with one name, ln keeps the first.
    ln -s -t "$bin" "$folder"/* 2>/dev/null || true
  done
  rm -f "${@/#/$bin/}"
  PATH=$bin
}

# The fenced blocks in language $1, under the page's heading $2.
blocks() {
  awk -v fence="\`\`\`$1" -v heading="## $2" '/^## / { here = ($0 == heading) }
    /^```/ { inside = here && $0 == fence; next } inside' "$project/docs/install.md"
}

# The commands under the heading $1 must print one point twice: as it is known, and from the MSM.
follow() {
  local points
  bash -eux <(blocks sh "$1") >printed 2>log </dev/null || fail "$(cat log printed)"
  mapfile -t points < <(grep -oP '0x[0-9a-f]{96}\b' printed)
  [[ ${#points[@]} == 2 && ${points[0]} == "${points[1]}" ]] || fail "$1 printed: $(cat printed)"
  echo "$1 gave ${points[0]}."
}

from_archive() {
  cp "$target"/zkspark-*.tar.gz .
  PATH=$(dirname "$python"):$PATH
  (hide nvcc mvn javac && follow 'The archive')
  check_machine_code zkspark-*/zkspark.jar
}

from_wheel() {
  cp "$target"/zkspark-*.whl .
  "$python" -m venv --system-site-packages --without-pip venv
  blocks python 'The wheel' >app.py
  hide nvcc mvn javac
  PATH=$PWD/venv/bin:$(dirname "$python"):$PATH PIP_NO_INDEX=1 follow 'The wheel'
}

from_clone() {
  hide nvcc spark-submit
  URL=file://$project follow 'A checkout'
}

build
for form in archive wheel clone; do
  mkdir "$scratch/$form"
  cd "$scratch/$form"
  ("from_$form")
done
