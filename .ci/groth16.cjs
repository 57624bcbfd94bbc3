// Writes circuit.zkey and witness.wtns for the circuit c = a b, and prints the four witness MSMs as
// snarkjs's own arithmetic gives them.
//
// Usage: node groth16.cjs PREPARED.ptau
const fs = require("node:fs");
const snarkjs = require("snarkjs");

const littleEndian = (value, bytes) =>
  Buffer.from(value.toString(16).padStart(2 * bytes, "0"), "hex").reverse();
const u32 = (value) => littleEndian(value, 4);
const u64 = (value) => littleEndian(value, 8);
const scalar = (value) => littleEndian(value, 32);

function writeContainer(path, magic, version, sections) {
  const framed = sections
    .map((fields) => Buffer.concat(fields))
    .flatMap((body, place) => [u32(place + 1), u64(body.length), body]);
  const header = [Buffer.from(magic), u32(version), u32(sections.length)];
  fs.writeFileSync(path, Buffer.concat([...header, ...framed]));
}

// What circom would write. The wires are 1, c, a and b.
function writeCircuit(r, witness) {
  const field = [u32(32), scalar(r)];
  const [wires, outputs, publicInputs, privateInputs] = [witness.length, 1, 0, 2];
  const wire = (number) => [u32(1), u32(number), scalar(1)];
  writeContainer("circuit.r1cs", "r1cs", 1, [
    [...field, ...[wires, outputs, publicInputs, privateInputs].map(u32), u64(wires), u32(1)],
    [2, 3, 1].flatMap(wire),
    [...witness.keys()].map(u64),
  ]);
  writeContainer("witness.wtns", "wtns", 2, [[...field, u32(wires)], witness.map(scalar)]);
}

// The key has no point where a list leaves a variable out.
function msm(group, points, witness) {
  return witness.reduce((sum, value, wire) => {
    const point = points[wire]?.map((c) => (Array.isArray(c) ? c.map(BigInt) : BigInt(c)));
    return point ? group.add(sum, group.timesScalar(group.fromObject(point), value)) : sum;
  }, group.zero);
}

// snarkjs has no flag for compression, and marks the larger y with the top bit.
function zcashHex(group, point) {
  const bytes = new Uint8Array(group.F.n8);
  group.toRprCompressed(bytes, 0, point);
  bytes[0] |= bytes[0] & 0x80 ? 0x20 : 0x80;
  return "0x" + Buffer.from(bytes).toString("hex");
}

async function main(ptau) {
  const curve = await snarkjs.curves.getCurveFromName("bls12381");
  const { G1, G2, r } = curve;
  const [a, b] = [r / 3n, r / 7n];
  const witness = [1n, (a * b) % r, a, b];
  writeCircuit(r, witness);
  await snarkjs.zKey.newZKey("circuit.r1cs", ptau, "circuit.zkey");

  const key = await snarkjs.zKey.exportJson("circuit.zkey");
  for (const [group, points] of [[G1, key.A], [G1, key.B1], [G2, key.B2], [G1, key.C]]) {
    console.log(zcashHex(group, msm(group, points, witness)));
  }
  await curve.terminate();
}

main(process.argv[2]);
