package dev.zkspark.api;

record Groth16Setups(Jobs jobs) {
  SetupResult run(String r1cs, String ptau, Output out) {
    throw new UnsupportedOperationException();
  }
}
