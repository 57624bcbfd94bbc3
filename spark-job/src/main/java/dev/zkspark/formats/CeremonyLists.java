package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import java.util.List;

/**
 * The lists of points in a powers-of-tau file, snarkjs's or bellman's. With N = 2^power, {@code
 * tauG1} has 2N - 1 points, {@code betaG2} one, and each of the others N. No point is infinity,
 * since no secret is zero.
 */
public record CeremonyLists(
    int power,
    Records tauG1,
    Records tauG2,
    Records alphaTauG1,
    Records betaTauG1,
    Records betaG2) {

  /** Finds where one list lies in the file. */
  interface Locator {
    /** Called once for each list, in the order that both formats use, numbered from 0. */
    Records locate(int number, String name, long count, Encoding encoding);
  }

  static CeremonyLists locate(int power, Encoding g1, Encoding g2, Locator locator) {
    long size = 1L << power;
    return new CeremonyLists(
        power,
        locator.locate(0, "tau_g1", 2 * size - 1, g1).withoutInfinity(),
        locator.locate(1, "tau_g2", size, g2).withoutInfinity(),
        locator.locate(2, "alpha_tau_g1", size, g1).withoutInfinity(),
        locator.locate(3, "beta_tau_g1", size, g1).withoutInfinity(),
        locator.locate(4, "beta_g2", 1, g2).withoutInfinity());
  }

  /** The curve of all the points. */
  public Curve curve() {
    return tauG1.encoding().kind().curve();
  }

  /** The lists of the ceremony of a lower power that this one contains. */
  public CeremonyLists cutTo(int lower) {
    long size = 1L << lower;
    return new CeremonyLists(
        lower,
        tauG1.prefix(2 * size - 1),
        tauG2.prefix(size),
        alphaTauG1.prefix(size),
        betaTauG1.prefix(size),
        betaG2);
  }

  /** All five lists, in the file's order. */
  public List<Records> all() {
    return List.of(tauG1, tauG2, alphaTauG1, betaTauG1, betaG2);
  }

  /** Every list except {@code betaG2}, in the file's order. */
  public List<Records> lists() {
    return List.of(tauG1, tauG2, alphaTauG1, betaTauG1);
  }
}
