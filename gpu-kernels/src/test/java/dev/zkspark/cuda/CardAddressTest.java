package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.DeviceUnusableException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CardAddressTest {
  private static final UUID FIRST = UUID.fromString("0a1b2c3d-0000-4000-8000-00000000000a");
  private static final UUID SECOND = UUID.fromString("0a1b2c3d-0000-4000-8000-00000000000b");
  private static final List<UUID> BOTH = List.of(FIRST, SECOND);

  @Test
  void findsACardByUuidOrOrdinal() {
    assertEquals(1, CardAddress.ordinal("GPU-0a1b2c3d-0000-4000-8000-00000000000b", BOTH, null));
    assertEquals(0, CardAddress.ordinal("GPU-0A1B2C3D-0000-4000-8000-00000000000A", BOTH, null));
    assertEquals(1, CardAddress.ordinal("1", BOTH, null));
  }

  @Test
  void anOrdinalThatCudaVisibleDevicesListsIsTheHosts() {
    assertEquals(0, CardAddress.ordinal("3", BOTH, "3, 1"));
    assertEquals(1, CardAddress.ordinal("0", BOTH, "1,0"));
    assertEquals(1, CardAddress.ordinal("1", BOTH, "GPU-" + FIRST + ",GPU-" + SECOND));
    assertEquals(1, CardAddress.ordinal("GPU-" + SECOND, BOTH, "3,1"));
    assertThrows(DeviceUnusableException.class, () -> CardAddress.ordinal("9", BOTH, "3,1,9"));
  }

  @Test
  void aMigInstanceIsTheOnlyVisibleDevice() {
    assertEquals(0, CardAddress.ordinal("MIG-" + SECOND, List.of(FIRST), null));
    assertThrows(
        DeviceUnusableException.class, () -> CardAddress.ordinal("MIG-" + SECOND, BOTH, null));
  }

  @Test
  void neverGuessesAtAnUnknownAddress() {
    for (String address : List.of("GPU-" + SECOND, "1", "-1", "")) {
      Exception refusal =
          assertThrows(
              DeviceUnusableException.class,
              () -> CardAddress.ordinal(address, List.of(FIRST), null));
      assertTrue(refusal.getMessage().contains("GPU-" + FIRST), refusal.getMessage());
    }
  }
}
