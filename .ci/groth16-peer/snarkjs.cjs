// snarkjs's side of groth16-peer.sh, in one process for all circuits.
//
// Usage: node snarkjs.cjs before|after FOLDER...
const assert = require("node:assert");
const fs = require("node:fs");
const bfj = require("bfj");
const snarkjs = require("snarkjs");

const read = (file) => JSON.parse(fs.readFileSync(file));

// As snarkjs's command line does.
const write = (file, json) => bfj.write(file, json, { space: 1 });

// A contribution to so large a key is slow, so that case does without.
const isLarge = () => fs.statSync("circuit.r1cs").size > 1 << 20;

async function before() {
  await snarkjs.wtns.calculate(read("input.json"), "circuit_js/circuit.wasm", "witness.wtns");
  await snarkjs.zKey.newZKey("circuit.r1cs", "ceremony.ptau", "theirs.zkey");
  if (isLarge()) {
    fs.linkSync("theirs.zkey", "final.zkey");
  } else {
    await snarkjs.zKey.contribute("theirs.zkey", "final.zkey", "peer", "no secret");
  }
  await write("theirs-key.json", await snarkjs.zKey.exportVerificationKey("final.zkey"));
  const { proof, publicSignals } = await snarkjs.groth16.prove("final.zkey", "witness.wtns");
  await write("theirs-proof.json", proof);
  await write("theirs-public.json", publicSignals);
}

async function after() {
  const [key, signals] = [read("theirs-key.json"), read("ours-public.json")];
  assert(await snarkjs.groth16.verify(key, signals, read("ours-proof.json")));
  if (!isLarge()) {
    const { proof } = await snarkjs.groth16.prove("ours.zkey", "witness.wtns");
    assert(await snarkjs.groth16.verify(read("ours-first-key.json"), signals, proof));
  }
}

async function main([phase, ...folders]) {
  for (const folder of folders) {
    console.log(`snarkjs, ${phase} zkspark: ${folder}`);
    process.chdir(folder);
    await { before, after }[phase]();
    process.chdir("..");
  }
  // The curves' worker threads would keep the process alive.
  process.exit(0);
}

main(process.argv.slice(2));
