package dev.zkspark.contract;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A transform under test, with the reference's account of it. */
record Fft(
    Kind kind,
    int logSize,
    int count,
    Fr root,
    Order in,
    Order out,
    Scaling before,
    Scaling after) {
  /** Elements after those transformed, which must stay as they are. */
  private static final int BYSTANDERS = 3;

  private static final int SCALAR_SAMPLES = 32;

  /** An expected point costs about a millisecond. */
  private static final int POINT_SAMPLES = 8;

  /** Natural order, no scaling, and the root that is built on 7. */
  static Fft of(Kind kind, int logSize, int count) {
    Order natural = Order.NATURAL;
    Scaling none = Scaling.geometric(kind.modR().fr(1), kind.modR().fr(1));
    return new Fft(
        kind, logSize, count, kind.modR().root(7, logSize), natural, natural, none, none);
  }

  Fft withRoot(Fr other) {
    return new Fft(kind, logSize, count, other, in, out, before, after);
  }

  Fft ordered(Order input, Order output) {
    return new Fft(kind, logSize, count, root, input, output, before, after);
  }

  Fft scaled(Scaling first, Scaling last) {
    return new Fft(kind, logSize, count, root, in, out, first, last);
  }

  Fft scaledBefore(Scaling first) {
    return scaled(first, after);
  }

  Fft scaledAfter(Scaling last) {
    return scaled(before, last);
  }

  List<Fft> inEveryOrder() {
    return Stream.of(Order.values())
        .flatMap(input -> Stream.of(Order.values()).map(output -> ordered(input, output)))
        .toList();
  }

  /** The transform that restores this one's input. */
  Fft undoing() {
    return new Fft(
        kind,
        logSize,
        count,
        modR().inverse(root),
        out,
        in,
        reciprocal(after, 1),
        reciprocal(before, size()));
  }

  private Scaling reciprocal(Scaling scaling, int divisor) {
    return new Scaling(
        modR()
            .inverse(
                modR()
                    .fr(
                        modR()
                            .product(
                                ModR.number(scaling.constant()), BigInteger.valueOf(divisor)))),
        modR().inverse(scaling.perIndex()),
        modR().inverse(scaling.perLine()),
        modR().inverse(scaling.perProduct()),
        scaling.firstLine(),
        scaling.logLines(),
        scaling.lineOrder());
  }

  private ModR modR() {
    return kind.modR();
  }

  int size() {
    return 1 << logSize;
  }

  int rows() {
    return count * size();
  }

  void runOn(FftArray array) {
    array.session().input().transform(toTransform());
  }

  Transform toTransform() {
    return new Transform(logSize, count, root, in, out, before, after);
  }

  void check(Backend backend) {
    check(backend, Signal.varied(kind));
  }

  void check(Backend backend, Signal signal) {
    try (FftArray array = FftArray.open(backend, kind, rows() + BYSTANDERS)) {
      check(array, signal);
    }
  }

  /** Compares some outputs with the definition. All others are checked by undoing the transform. */
  void check(FftArray array, Signal signal) {
    int all = array.rows();
    IntFunction<byte[]> input =
        at -> signal.encoded(at < rows() ? ModR.arrange(in, at, logSize) : at);
    array.put(all, row -> row, input);
    runOn(array);
    int[] samples = samples();
    IntFunction<byte[]> output = at -> kind.encode(output(signal, at));
    array.assertHolds(samples.length, row -> samples[row], output, "after " + this);
    undoing().runOn(array);
    array.assertHolds(all, row -> row, input, "after undoing " + this);
  }

  /** Every position if they are few, and else both ends and some between. */
  int[] samples() {
    int most = kind.isScalars() ? SCALAR_SAMPLES : POINT_SAMPLES;
    if (rows() <= most) {
      return IntStream.range(0, rows()).toArray();
    }
    Random random = new Random(toString().hashCode());
    return IntStream.concat(IntStream.of(0, rows() - 1), random.ints(most - 2, 1, rows() - 1))
        .toArray();
  }

  /** The definition, for an input whose run t has value t n + j of the signal at index j. */
  BigInteger output(Signal signal, int position) {
    int run = position / size();
    long index = ModR.arrange(out, position, logSize) % size();
    BigInteger x = modR().product(ratio(before, run), modR().power(root, index));
    return modR()
        .product(
            firstFactor(before, run),
            signal.evaluate((long) run * size(), size(), x),
            firstFactor(after, run),
            modR().power(ratio(after, run), index));
  }

  private BigInteger firstFactor(Scaling scaling, int run) {
    return modR()
        .product(
            ModR.number(scaling.constant()), modR().power(scaling.perLine(), line(scaling, run)));
  }

  private BigInteger ratio(Scaling scaling, int run) {
    return modR()
        .product(
            ModR.number(scaling.perIndex()),
            modR().power(scaling.perProduct(), line(scaling, run)));
  }

  private static long line(Scaling scaling, int run) {
    return ModR.arrange(scaling.lineOrder(), scaling.firstLine() + run, scaling.logLines());
  }

  @Override
  public String toString() {
    return "%d of 2^%d, %s to %s, before %s, after %s"
        .formatted(count, logSize, in, out, describe(before), describe(after));
  }

  /** A scalar does not print its value, so this marks those of the four that are not one. */
  private String describe(Scaling scaling) {
    List<String> factors =
        Stream.of(scaling.constant(), scaling.perIndex(), scaling.perLine(), scaling.perProduct())
            .map(factor -> factor.equals(modR().fr(1)) ? "1" : "x")
            .toList();
    return "%s from line %d of 2^%d %s"
        .formatted(factors, scaling.firstLine(), scaling.logLines(), scaling.lineOrder());
  }
}
