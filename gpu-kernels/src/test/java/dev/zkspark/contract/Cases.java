package dev.zkspark.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.provider.Arguments;

/** The arguments of the contract's tests: on every curve, or on the one that the run names. */
final class Cases {
  private static final String CURVE = "zkspark.curve";

  private Cases() {}

  static List<Curve> curves() {
    String only = System.getProperty(CURVE, "");
    return only.isEmpty()
        ? List.of(Curve.values())
        : List.of(
            Curve.named(only).orElseThrow(() -> new IllegalArgumentException("no curve " + only)));
  }

  /** Skips a test that needs a curve which the run leaves out. */
  static void assumeRuns(Curve... needed) {
    assumeTrue(curves().containsAll(List.of(needed)), "-D" + CURVE + " leaves its curve out");
  }

  static List<Group> groups() {
    return curves().stream().flatMap(curve -> Stream.of(curve.g1(), curve.g2())).toList();
  }

  static List<Kind> kinds() {
    return curves().stream().flatMap(curve -> Kind.allOf(curve).stream()).toList();
  }

  static Stream<Arguments> eachGroup() {
    return groups().stream().map(group -> Arguments.of(named(group)));
  }

  static Stream<Arguments> eachRoute() {
    return eachGroupWith(List.of(Route.values()));
  }

  static Stream<Arguments> eachPlainRoute() {
    return eachGroupWith(Route.PLAIN);
  }

  /** A group without a cofactor has no point that is on its curve and outside it. */
  static Stream<Arguments> eachPlainRouteWithOutsiders() {
    return pairs(groups().stream().filter(Outsiders::exist).map(Cases::named), Route.PLAIN);
  }

  static Stream<Arguments> eachGroupWith(List<?> seconds) {
    return pairs(groups().stream().map(Cases::named), seconds);
  }

  static Stream<Arguments> eachCurveWith(Object... seconds) {
    return pairs(curves().stream(), List.of(seconds));
  }

  static Stream<Arguments> pairs(Stream<?> firsts, List<?> seconds) {
    return firsts.flatMap(first -> seconds.stream().map(second -> Arguments.of(first, second)));
  }

  /** A group prints as G1 or G2, without its curve. */
  private static Named<Group> named(Group group) {
    return Named.of(group.curve() + " " + group, group);
  }
}
