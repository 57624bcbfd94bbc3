pragma circom 2.1.0;

// The value is from 2 to 2^32 + 1, so it is not 1 and a product of two cannot wrap around.
template Factor() {
  signal input value;
  signal bits[32];
  var sum = 0;
  for (var i = 0; i < 32; i++) {
    bits[i] <-- ((value - 2) >> i) & 1;
    bits[i] * (bits[i] - 1) === 0;
    sum += bits[i] * 2 ** i;
  }
  sum === value - 2;
}

// The prover knows factors p and q of the public number n.
template Factors() {
  signal input p;
  signal input q;
  signal output n;
  Factor()(p);
  Factor()(q);
  n <== p * q;
}

component main = Factors();
