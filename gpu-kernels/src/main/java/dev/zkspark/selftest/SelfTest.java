package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Runs small problems whose answers follow from closed forms. */
public final class SelfTest {
  /** Any scalar of full width. */
  static final Fr X = Fr.of(7).pow(1001);

  private SelfTest() {}

  /** Whether each check, by name, gave the right answer. A failing device throws instead. */
  public static Map<String, Boolean> run(Backend backend) {
    Map<String, Boolean> passed = new LinkedHashMap<>();
    for (Group group : Group.values()) {
      String suffix = "_" + group.name().toLowerCase(Locale.ROOT);
      KnownMsms msms = new KnownMsms(backend, group);
      passed.put("msm" + suffix, msms.streamed());
      passed.put("batch" + suffix, msms.overBases());
      passed.put("subgroup" + suffix, msms.refusesOutsider());
      passed.put("fft" + suffix, KnownTransforms.ofPoints(backend, group));
    }
    passed.put("fft", KnownTransforms.ofScalars(backend));
    passed.put("kzg", KnownProofs.opening(backend));
    passed.put("fk20", KnownProofs.cells(backend));
    return passed;
  }
}
