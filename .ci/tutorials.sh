#!/usr/bin/env bash
# Runs the tutorials and examples as they are written, outside the checkout.
#
# Usage: .ci/tutorials.sh NAME...
#
#   ceremony     docs/ceremony.md, which compares its result with snarkjs's
#   groth16      docs/groth16.md, on a key that snarkjs makes from that result; after ceremony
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

run_ceremony() {
  npm install --prefix . --silent --no-audit --no-fund --ignore-scripts snarkjs@0.7.6
  follow ceremony.md
  # This also fails if the page has lost its commands.
  cmp final.ptau expected.ptau
}

run_groth16() {
  node "$project/.ci/groth16.cjs" final.ptau >expected
  follow groth16.md | grep -oP '"result":"\K\w+' | diff expected -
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
  echo "Usage: $0 ceremony|groth16|dataframes|maven|python..." >&2
  exit 2
}

# This builds the jar, and fetches Spark's.
env -u SPARK_HOME "$project/submit.sh" --version

cd "$scratch"
ln -s "$project/submit.sh" "$project/spark-job" .
export PATH=$scratch/node_modules/.bin:$PATH NODE_PATH=$scratch/node_modules
for name; do
  "run_$name"
  echo "The $name tutorial passed."
done
