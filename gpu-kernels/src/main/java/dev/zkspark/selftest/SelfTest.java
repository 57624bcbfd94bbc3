package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs small problems whose answers follow from closed forms. */
public final class SelfTest {
  private SelfTest() {}

  /** Whether each check, by name, gave the right answer. A failing device throws instead. */
  public static Map<String, Boolean> run(Backend backend, Curve curve) {
    Fr x = curve.scalars().of(7).pow(1001); // Any scalar of full width.
    KnownTransforms transforms = new KnownTransforms(backend, curve, x);
    KnownProofs proofs = new KnownProofs(backend, curve, x);
    Map<String, Boolean> passed = new LinkedHashMap<>();
    for (Group group : curve.groups()) {
      String suffix = "_g" + group.degree();
      KnownMsms msms = new KnownMsms(backend, group, x);
      passed.put("msm" + suffix, msms.streamed());
      passed.put("batch" + suffix, msms.overBases());
      if (group.hasCofactor()) {
        passed.put("subgroup" + suffix, msms.refusesOutsider());
      }
      passed.put("fft" + suffix, transforms.ofPoints(group));
    }
    passed.put("fft", transforms.ofScalars());
    passed.put("matrix", new KnownProducts(backend, curve, x).ofScalars());
    passed.put("kzg", proofs.opening());
    passed.put("fk20", proofs.cells());
    return passed;
  }
}
