package dev.zkspark.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;

/** A release of CUDA. */
record CudaVersion(int major, int minor) {
  /** From the driver's number, such as 12060 for 12.6. */
  static CudaVersion ofDriver(int number) {
    return new CudaVersion(number / 1000, number % 1000 / 10);
  }

  /** That of the nvcc that compiled this jar's kernels, which the build has noted beside them. */
  static CudaVersion ofKernels() {
    try (InputStream note = CudaVersion.class.getResourceAsStream("nvcc.version")) {
      String[] parts =
          new String(Objects.requireNonNull(note).readAllBytes(), StandardCharsets.US_ASCII)
              .strip()
              .split("\\.", 2);
      return new CudaVersion(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A driver runs machine code from any nvcc of its own major release, or of an earlier one. */
  Optional<String> whyTooOldFor(CudaVersion kernels) {
    return major >= kernels.major
        ? Optional.empty()
        : Optional.of(
            "the NVIDIA driver is too old: it supports CUDA %s, and this jar was built with %s; upgrade it, or build with nvcc %s"
                .formatted(this, kernels, this));
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
