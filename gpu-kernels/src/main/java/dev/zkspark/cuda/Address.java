package dev.zkspark.cuda;

import jcuda.driver.CUdeviceptr;

/** A place in the card's memory. */
record Address(long value) {
  static final Address NULL = new Address(0);

  /** The place that many bytes further on. NULL stays NULL. */
  Address plus(long bytes) {
    return value == 0 ? this : new Address(value + bytes);
  }

  Address plusInts(long count) {
    return plus(count * Integer.BYTES);
  }

  CUdeviceptr pointer() {
    return new CUdeviceptr().withByteOffset(value);
  }
}
