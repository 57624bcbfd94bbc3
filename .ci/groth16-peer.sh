#!/usr/bin/env bash
# Checks Groth16 against snarkjs, on circuits that circom compiles, outside the checkout.
#
# Usage: .ci/groth16-peer.sh
#
# Both sides must set up the same key, and export the same verification key. Each then proves under
# the other's key, and verifies the other's proof.
set -euo pipefail

project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
peer=$project/.ci/groth16-peer
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cases=()

# This builds the jar, and fetches Spark's.
env -u SPARK_HOME "$project/submit.sh" --version
cd "$scratch"
npm install --prefix . --silent --no-audit --no-fund --ignore-scripts \
  snarkjs@0.7.6 circom2@0.2.23 circomlib@2.0.5
export PATH=$scratch/node_modules/.bin:$PATH NODE_PATH=$scratch/node_modules
export SPARK_LOCAL_IP=127.0.0.1 LOG4J_CONFIGURATION_FILE=$project/conf/log4j2.properties

run_java() {
  java --add-opens=java.base/{java.nio,sun.nio.ch}=ALL-UNNAMED \
    -cp "$project/spark-job/target/zkspark.jar:$project/spark-job/target/spark/jars/*" \
    "$peer/$1" "${@:2}"
}

# Usage: add_case CURVE POWER NAME MAIN INPUT [circom's options]
add_case() {
  local folder=$1-$3
  mkdir "$folder"
  echo "pragma circom 2.1.0; include \"templates.circom\"; $4" >"$folder/circuit.circom"
  cp "$peer/templates.circom" "$folder"
  echo "$5" >"$folder/input.json"
  ln -s "../$1-$2.ptau" "$folder/ceremony.ptau"
  circom2 "$folder/circuit.circom" --r1cs --wasm --prime "$1" -l node_modules -o "$folder" "${@:6}" \
    >/dev/null
  cases+=("$folder")
}

# Usage: from_circomlib FILE TEMPLATE
from_circomlib() {
  echo "include \"circomlib/circuits/$1.circom\"; component main = $2;"
}

run_java KnownPtau.java bn128 8 bls12381 8 bn128 16 &
ceremonies=$!

for curve in bn128 bls12381; do
  add_case $curve 8 poseidon "$(from_circomlib poseidon 'Poseidon(2)')" '{"inputs": [1, "-2"]}' --O2
  add_case $curve 8 less-than "$(from_circomlib comparators 'LessThan(64)')" '{"in": [5, 9]}'
  add_case $curve 8 one-constraint 'component main = Product();' '{"a": 3, "b": "-5"}'
  add_case $curve 8 no-private 'component main {public [a, b]} = Product();' '{"a": 3, "b": 0}'
  add_case $curve 8 no-public 'component main = Root();' '{"x": "-7"}'
  add_case $curve 8 wire-in-every-row 'component main = Horner(200);' '{"x": "-3"}'
done
# Two blocks make a domain of 2^16, which is also the ceremony's size. Both change the circuit's hash.
add_case bn128 16 sha256 "$(from_circomlib sha256/sha256 'Sha256(448)')" \
  "{\"in\": [$(printf '1, 0, 0, %.0s' {1..149}) 1]}"
wait $ceremonies

node "$peer/snarkjs.cjs" before "${cases[@]}"
run_java ZkSparkSide.java "${cases[@]}"
for folder in "${cases[@]}"; do
  cmp "$folder"/{ours,theirs}.zkey
  cmp "$folder"/{ours,theirs}-key.json
  cmp "$folder"/{ours,theirs}-public.json
done
node "$peer/snarkjs.cjs" after "${cases[@]}"
echo "snarkjs agrees on ${#cases[@]} circuits."
