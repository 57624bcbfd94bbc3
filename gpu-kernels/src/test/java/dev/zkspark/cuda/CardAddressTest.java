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
    assertEquals(1, CardAddress.ordinal("GPU-0a1b2c3d-0000-4000-8000-00000000000b", BOTH));
    assertEquals(0, CardAddress.ordinal("GPU-0A1B2C3D-0000-4000-8000-00000000000A", BOTH));
    assertEquals(1, CardAddress.ordinal("1", BOTH));
  }

  @Test
  void aMigInstanceIsTheOnlyVisibleDevice() {
    assertEquals(0, CardAddress.ordinal("MIG-" + SECOND, List.of(FIRST)));
    assertThrows(DeviceUnusableException.class, () -> CardAddress.ordinal("MIG-" + SECOND, BOTH));
  }

  @Test
  void neverGuessesAtAnUnknownAddress() {
    for (String address : List.of("GPU-" + SECOND, "1", "-1", "")) {
      Exception refusal =
          assertThrows(
              DeviceUnusableException.class, () -> CardAddress.ordinal(address, List.of(FIRST)));
      assertTrue(refusal.getMessage().contains("GPU-" + FIRST), refusal.getMessage());
    }
  }
}
