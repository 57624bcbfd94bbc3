pragma circom 2.1.0;

template Product() {
  signal input a;
  signal input b;
  signal output c <== a * b;
}

template Root() {
  signal input x;
  x * x === 49;
}

// Every constraint has x, and all but the first have the constant.
template Horner(n) {
  signal input x;
  signal sums[n];
  sums[0] <== x * x;
  for (var i = 1; i < n; i++) {
    sums[i] <== (sums[i - 1] + i) * x;
  }
  signal output y <== (sums[n - 1] + n) * x;
}
