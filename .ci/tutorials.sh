#!/usr/bin/env bash
# Runs the tutorials and examples as they are written, outside the checkout.
#
# Usage: .ci/tutorials.sh [NAME...]
#
# With no name, it runs them all:
#
#   readme       README.md
#   table        docs/tutorials/table.md; needs duckdb on the PATH
#   proof        docs/tutorials/proof.md, whose proof snarkjs verifies
#   ceremony     docs/tutorials/ceremony.md, whose key snarkjs verifies
#   archive      docs/tutorials/archive.md; needs duckdb on the PATH
#   dataframes   docs/dataframes.md
#   maven        installs zkspark, then builds and runs a copy of examples/maven
set -euo pipefail

readonly all=(readme table proof ceremony archive dataframes maven)
readonly five_g=0xb0e7791fb972fe014159aa33a98622da3cdc98ff707965e536d8636b5fcc5ac7a91a8c46e59a00dca575af0f18fb13dc
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SPARK_LOCAL_IP=127.0.0.1 LOG4J_CONFIGURATION_FILE=$project/conf/log4j2.properties
export PATH=$scratch/node_modules/.bin:$PATH

fail() {
  echo "$1" >&2
  exit 1
}

# Shows what a command prints, and keeps it, without colours, for expect.
record() {
  "$@" </dev/null 2>&1 | sed -u 's/\x1b\[[0-9;]*m//g' | tee printed
}

# Each line of the file $1 must be a whole line of the last output, in this order. "..." matches any text.
expect() {
  local shown pattern line
  while IFS= read -r shown; do
    pattern=$(sed -E 's/[][\\.*^$+?(){}|]/\\&/g; s/(\\\.){3}/.*/g' <<<"$shown")
    while IFS= read -r line <&3 || [[ -n $line ]] || fail "The page shows a line that was not printed: $shown"; do
      [[ ! $line =~ ^$pattern$ ]] || break
    done
  done <"$1" 3<printed
}

# Follows the page $1, block by block: it runs sh, saves java, and compares text with the last output.
follow() {
  local line language='' compared=''
  while IFS= read -r line; do
    if [[ $line == '```'?* ]]; then
      language=${line#'```'}
      : >block
    elif [[ $line == '```' ]]; then
      case $language in
        sh) record bash -euo pipefail block ;;
        java) cp block "$(sed -nE 's/^public class (\w+).*/\1/p' block).java" ;;
        text) expect block && compared=true ;;
      esac
    else
      printf '%s\n' "$line" >>block
    fi
  done <"$project/$1"
  [[ -n $compared ]] || fail "$1 shows no output."
}

install_circom() {
  npm install --prefix "$scratch" --silent --no-audit --no-fund --ignore-scripts snarkjs@0.7.6 circom2@0.2.23
}

run_readme() {
  follow README.md
}

run_table() {
  follow docs/tutorials/table.md
}

run_proof() {
  install_circom
  follow docs/tutorials/proof.md
}

run_ceremony() {
  install_circom
  follow docs/tutorials/ceremony.md
}

run_archive() {
  follow docs/tutorials/archive.md
}

run_dataframes() {
  mkdir -p spark/bin
  ln -s "$project"/spark-job/target/spark/{jars,RELEASE} spark
  ln -s "$project/scripts/spark-submit.sh" spark/bin/spark-submit
  SPARK_HOME=$PWD/spark follow docs/dataframes.md
}

# Its repository shares the user's downloads, but has a dev/ of its own to install into.
run_maven() {
  local mvn=(mvn --batch-mode --quiet "-Dmaven.repo.local=$PWD/repository")
  mkdir repository
  find "$HOME/.m2/repository" -mindepth 1 -maxdepth 1 ! -name dev -exec ln -s -t repository {} +
  (cd "$project" && "${mvn[@]}" -Dquick -DskipTests -Dmaven.test.skip install)
  record "${mvn[@]}" --file examples/maven compile exec:exec
  expect <(echo "...$five_g")
}

(($# > 0)) || set -- "${all[@]}"
for name; do
  declare -F "run_$name" >/dev/null || {
    echo "There is no tutorial named $name. Choose from: ${all[*]}" >&2
    exit 2
  }
done

# This builds the jar, and fetches Spark's.
env -u SPARK_HOME "$project/submit.sh" --version

for name; do
  cd "$(mktemp -d -p "$scratch")"
  ln -s "$project/submit.sh" "$project/spark-job" .
  # circom2 runs in a sandbox, which follows no link out of the folder.
  cp -r "$project/examples" .
  "run_$name"
  echo "The $name tutorial passed."
done
