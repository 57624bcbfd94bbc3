package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class CudaVersionTest {
  @Test
  void onlyAnEarlierMajorReleaseIsTooOld() {
    CudaVersion kernels = new CudaVersion(13, 1);
    assertEquals(Optional.empty(), CudaVersion.ofDriver(13000).whyTooOldFor(kernels));
    assertEquals(Optional.empty(), CudaVersion.ofDriver(14020).whyTooOldFor(kernels));
    String reason = CudaVersion.ofDriver(12060).whyTooOldFor(kernels).orElseThrow();
    assertTrue(reason.contains("supports CUDA 12.6, and this jar was built with 13.1"), reason);
  }
}
