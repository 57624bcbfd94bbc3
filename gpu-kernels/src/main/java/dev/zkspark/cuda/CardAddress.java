package dev.zkspark.cuda;

import dev.zkspark.compute.DeviceUnusableException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds the card that a Spark resource address means. Spark treats addresses as opaque text. */
final class CardAddress {
  private CardAddress() {}

  /**
   * The card's ordinal in this process.
   *
   * @param address a UUID as nvidia-smi prints it, a MIG instance, or an ordinal
   * @param uuids those of the visible cards, by ordinal
   * @param visibleDevices the value of CUDA_VISIBLE_DEVICES, if it is set
   */
  static int ordinal(String address, List<UUID> uuids, @Nullable String visibleDevices) {
    // Discovery scripts count the host's cards as nvidia-smi does, and so does that variable.
    int entry =
        visibleDevices == null ? -1 : List.of(visibleDevices.split(" *, *")).indexOf(address);
    if (entry >= 0 && entry < uuids.size()) {
      return entry;
    }
    for (int ordinal = 0; ordinal < uuids.size(); ordinal++) {
      if (address.equalsIgnoreCase("GPU-" + uuids.get(ordinal))
          || address.equals(Integer.toString(ordinal))) {
        return ordinal;
      }
    }
    // The driver reports the UUID of an instance's parent, and shows a process one instance.
    if (address.startsWith("MIG-") && uuids.size() == 1) {
      return 0;
    }
    throw new DeviceUnusableException(
        "Spark assigned the GPU \""
            + address
            + "\", but this process sees "
            + uuids.stream().map(uuid -> "GPU-" + uuid).toList()
            + "; check the discovery script and CUDA_VISIBLE_DEVICES");
  }
}
