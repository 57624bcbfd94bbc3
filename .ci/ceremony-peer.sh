#!/usr/bin/env bash
# Has zkspark and snarkjs take turns in both phases of a ceremony, on both curves. Each verifies what
# the other has contributed, and their beacons must be equal.
#
# Usage: .ci/ceremony-peer.sh
#
# ZKSPARK_JAR and SPARK_HOME may name the jar and the Spark to use, as for ./submit.sh.
set -euo pipefail

project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# This builds the jar, and fetches Spark's.
[[ -n ${ZKSPARK_JAR:-} && -n ${SPARK_HOME:-} ]] || "$project/submit.sh" --version
jars=$(realpath "${ZKSPARK_JAR:-$project/spark-job/target/zkspark.jar}")
jars+=":$(realpath "${SPARK_HOME:-$project/spark-job/target/spark}")/jars/*"
cd "$scratch"
npm install --prefix . --silent --no-audit --no-fund --ignore-scripts snarkjs@0.7.6 circom2@0.2.23
export PATH=$scratch/node_modules/.bin:$PATH

# Starting Spark takes longer than any command here, so one JVM runs them all.
cat >Loop.java <<'EOF'
package dev.zkspark.cli;

import java.io.*;

class Loop {
  public static void main(String[] args) {
    try (LazySpark spark = new LazySpark(System.err::println)) {
      new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
        StringWriter out = new StringWriter();
        int status = Main.run(line.split(" "), spark, new PrintWriter(out), Main.console(System.err));
        System.out.println(status + " " + out.toString().strip());
      });
    }
  }
}
EOF
javac -proc:none -cp "$jars" -d . Loop.java
coproc loop {
  SPARK_LOCAL_IP=127.0.0.1 java -cp ".:$jars" --add-opens=java.base/sun.nio.ch=ALL-UNNAMED \
    -Dlog4j.configurationFile="$project/conf/log4j2.properties" -Dspark.ui.enabled=false \
    dev.zkspark.cli.Loop
}

# Runs a ceremony command, and leaves its JSON in the file "result".
ours() {
  local status json
  echo "ceremony $* --device cpu" >&"${loop[1]}"
  read -r status json <&"${loop[0]}"
  echo "$json" >result
  ((status == 0)) || fail "ceremony $* ended with status $status"
}

# Leaves its output in the file "log".
theirs() {
  snarkjs "$@" >log 2>&1 || fail "snarkjs $* failed: $(cat log)"
}

fail() {
  echo "$curve: $1" >&2
  exit 1
}

# Fails unless our last result lists $1 contributions, whose hashes snarkjs has just printed.
same_hashes() {
  local hash hashes
  mapfile -t hashes < <(grep -oP '"hash":"0x\K\w+' result)
  ((${#hashes[@]} == $1)) || fail "expected $1 contributions in $(cat result)"
  for hash in "${hashes[@]}"; do
    [[ $(tr -d '[:space:]' <log) == *"$hash"* ]] || fail "snarkjs does not list $hash"
  done
}

# Compares two .ptau files that end in a beacon named "last". snarkjs leaves stale bytes in the
# unused end of a hash's block, where we have zeros: the 32 or 16 bytes before the chaining words.
same_but_for_stale_bytes() {
  local size unused=32 tail=$((8 + 6 + 2 + 2 + ${#beacon} / 2)) block_end
  [[ $curve == bn128 ]] || unused=16
  size=$(wc -c <"$1")
  block_end=$((size - tail - 64 - 88))
  cmp -n $((block_end - unused)) "$1" "$2"
  cmp -i "$block_end" "$1" "$2"
}

first_phase() {
  ours new --curve "$curve" --power 4 --out 0.ptau
  theirs powersoftau new "$curve" 4 their-0.ptau
  cmp 0.ptau their-0.ptau
  ours contribute ptau 0.ptau --out 1.ptau --name first
  theirs powersoftau contribute 1.ptau 2.ptau --name=second --entropy=text
  ours contribute ptau 2.ptau --out 3.ptau
  ours contribute ptau 3.ptau --out 4.ptau --name last --beacon "$beacon" --iterations-exp 10
  theirs powersoftau beacon 3.ptau their-4.ptau "$beacon" 10 --name=last
  same_but_for_stale_bytes 4.ptau their-4.ptau
  theirs powersoftau prepare phase2 4.ptau final.ptau
  theirs powersoftau verify final.ptau
  ours verify ptau final.ptau
  same_hashes 4
  theirs powersoftau export challenge 4.ptau challenge
  ours verify powersoftau challenge
}

second_phase() {
  circom2 cube.circom --r1cs --prime "$curve" >log
  theirs groth16 setup cube.r1cs final.ptau 0.zkey
  ours contribute zkey 0.zkey --out 1.zkey --name first
  theirs zkey contribute 1.zkey 2.zkey --name=second --entropy=text
  # A turn through bellman's format changes the list H where no prover depends on it.
  theirs zkey export bellman 2.zkey challenge
  theirs zkey bellman contribute "$curve" challenge response --entropy=text
  theirs zkey import bellman 2.zkey response 3.zkey
  ours contribute zkey 3.zkey --out 4.zkey --name last --beacon "$beacon" --iterations-exp 10
  theirs zkey beacon 3.zkey their-4.zkey "$beacon" 10 --name=last
  cmp 4.zkey their-4.zkey
  theirs zkey verify cube.r1cs final.ptau 4.zkey
  ours verify zkey 4.zkey --r1cs cube.r1cs --ptau final.ptau
  same_hashes 4
}

cat >cube.circom <<'EOF'
pragma circom 2.1.0;

template Cube() {
  signal input x;
  signal square <== x * x;
  signal output cube <== square * x + 5;
}

component main = Cube();
EOF

beacon=0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
for curve in bn128 bls12381; do
  first_phase
  second_phase
  rm ./*.ptau ./*.zkey
  echo "zkspark and snarkjs took turns on $curve."
done
