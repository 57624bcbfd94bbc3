#!/usr/bin/env bash
# Runs the tutorials and examples as they are written, outside the checkout.
#
# Usage: .ci/tutorials.sh NAME...
#
#   archive      docs/archive.md; needs duckdb on the PATH
#   ceremony     docs/ceremony.md, whose key snarkjs verifies
#   groth16      docs/groth16.md, whose proof snarkjs verifies
#   dataframes   docs/dataframes.md
#   maven        installs zkspark, then builds and runs a copy of examples/maven
#   python       the example in docs/api.md; needs PySpark's spark-submit on the PATH
set -euo pipefail

readonly five_g=0xb0e7791fb972fe014159aa33a98622da3cdc98ff707965e536d8636b5fcc5ac7a91a8c46e59a00dca575af0f18fb13dc
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SPARK_LOCAL_IP=127.0.0.1

# The fenced blocks in language $1 of the page $2.
blocks() {
  awk -v fence="\`\`\`$1" '/^```/ { inside = ($0 == fence); next } inside' "$project/docs/$2"
}

follow() {
  blocks sh "$1" >tutorial.sh
  bash -eux tutorial.sh
}

# Spark's log is shown only if the command fails.
quietly() {
  "$@" 2>log || {
    cat log >&2
    return 1
  }
}

# Follows the page $1 in an empty folder. Its output must have each further argument, so a page that
# has lost its commands fails.
follow_and_expect() (
  cd "$(mktemp -d -p .)"
  ln -s "$project/submit.sh" "$project/spark-job" .
  # circom2 runs in a sandbox, which follows no link out of the folder.
  cp -r "$project/examples" .
  follow "$1" | tee printed
  for expected in "${@:2}"; do
    grep -qF -- "$expected" printed || {
      echo "docs/$1 did not print $expected" >&2
      exit 1
    }
  done
)

install_circom() {
  npm install --prefix . --silent --no-audit --no-fund --ignore-scripts snarkjs@0.7.6 circom2@0.2.23
}

run_archive() {
  follow_and_expect archive.md '"out":"repaired","rejected":1' '"out":null,"rejected":0' '"rows":5' \
    '100|1|100.json|kzg_commitment: it does not match the blob'
}

run_ceremony() {
  install_circom
  follow_and_expect ceremony.md '"valid":true' 'ZKey Ok!'
}

run_groth16() {
  install_circom
  follow_and_expect groth16.md '"4294967297"' '"valid":true' 'OK!' '"rejected":0'
}

run_dataframes() {
  mkdir -p spark/bin
  ln -s "$project"/spark-job/target/spark/{jars,RELEASE} spark
  ln -s "$project/scripts/spark-submit.sh" spark/bin/spark-submit
  blocks java dataframes.md >Commit.java
  SPARK_HOME=$scratch/spark quietly follow dataframes.md | diff <(blocks text dataframes.md) -
}

# Its repository shares the user's downloads, but has a dev/ of its own to install into.
run_maven() {
  local mvn=(mvn --batch-mode --quiet "-Dmaven.repo.local=$scratch/repository")
  mkdir repository
  find "$HOME/.m2/repository" -mindepth 1 -maxdepth 1 ! -name dev -exec ln -s -t repository {} +
  (cd "$project" && "${mvn[@]}" -Dquick -DskipTests -Dmaven.test.skip install)
  cp -r "$project/examples/maven" example
  "${mvn[@]}" --file example compile exec:exec >printed 2>&1 || cat printed
  grep -F "$five_g" printed
}

# PySpark's scripts look for it with the first Python on the PATH.
run_python() {
  blocks python api.md >example.py
  PATH=$(dirname "$(command -v spark-submit)"):$PATH \
    quietly spark-submit --jars spark-job/target/zkspark.jar example.py | diff <(echo "$five_g") -
}

(($# > 0)) || {
  echo "Usage: $0 archive|ceremony|groth16|dataframes|maven|python..." >&2
  exit 2
}

# This builds the jar, and fetches Spark's.
env -u SPARK_HOME "$project/submit.sh" --version

cd "$scratch"
ln -s "$project/submit.sh" "$project/spark-job" .
export PATH=$scratch/node_modules/.bin:$PATH
for name; do
  "run_$name"
  echo "The $name tutorial passed."
done
