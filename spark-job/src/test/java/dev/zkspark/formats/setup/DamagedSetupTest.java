package dev.zkspark.formats.setup;

import static dev.zkspark.formats.setup.TrustedSetupTest.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.testing.Damage;
import dev.zkspark.testing.Outcome;
import dev.zkspark.testing.ScratchFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.BeforeContainer;

/** A damaged setup is refused by its parser or its check, unless it has lost only what may go. */
class DamagedSetupTest {
  private static final Backend BACKEND = new CpuBackend();
  private static final ScratchFile FILE = ScratchFile.create(".setup");
  private static final String TEXT = TrustedSetupTest.TEXT;
  private static final TrustedSetup SOUND = read(FILE.write(TEXT.getBytes(UTF_8)));
  private static final List<String> FORMS =
      List.of(TEXT, TrustedSetupTest.json("g1_monomial", "g1_lagrange", "g2_monomial"));

  /** The first reading starts Hadoop and Jackson, which no later one pays for. */
  @BeforeContainer
  static void soundFormsAreRead() {
    FORMS.forEach(form -> assertEquals(TEXT, read(FILE.write(form.getBytes(UTF_8))).toText()));
  }

  private static boolean isSound(SetupList list) {
    return SOUND.lists().stream()
        .anyMatch(
            sound ->
                sound.name().equals(list.name()) && Arrays.deepEquals(points(sound), points(list)));
  }

  private static Object[] points(SetupList list) {
    return IntStream.range(0, list.size()).mapToObj(list::point).toArray();
  }

  @Provide
  Arbitrary<String> forms() {
    return Arbitraries.of(FORMS);
  }

  @Provide
  Arbitrary<Damage> damage() {
    return Damage.any();
  }

  @Property(seed = "1", tries = 600)
  void setupIsRefusedOrRight(@ForAll("forms") String form, @ForAll("damage") Damage damage) {
    Path file = FILE.write(damage.to(form.getBytes(UTF_8)));
    Outcome<TrustedSetup> parsed = Outcome.of(file, () -> read(file));
    // Either list of G1 can be derived from the other, so one may be lost.
    if (!parsed.isRefused()
        && !parsed.value().lists().stream().allMatch(DamagedSetupTest::isSound)) {
      assertThrows(BadInputException.class, () -> parsed.value().check(BACKEND));
    }
  }
}
