package dev.zkspark.job.fft;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import java.io.Serializable;

/** How tasks get their sessions from a back end. */
@FunctionalInterface
interface Sessions extends Serializable {
  VectorSession open(Backend backend, VectorSpec spec);
}
