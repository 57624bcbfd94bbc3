package dev.zkspark.job.setup;

import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Zkey;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.job.setup.SetupTask.Written;
import dev.zkspark.storage.output.Segment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The key of a circuit and a ceremony before any contribution. Its bytes lie in the files that
 * tasks have written, and can be read for as long as those are kept.
 */
public final class InitialKey {
  private static final int VERSION = 1;
  private static final int GROTH16 = 1;

  /** The lists follow the coefficients in this order, which is snarkjs's. */
  private static final List<PointList> LISTS =
      List.of(PointList.IC, PointList.H, PointList.L, PointList.A, PointList.B_G1, PointList.B_G2);

  private final CircuitHash.Start start;
  private final List<Written> tiles;
  private final List<Written> quotient;
  private final List<Written> coefficients;
  private final byte[] hash;
  private final TaskTimes times;

  /** {@code quotient} is the list H. */
  InitialKey(
      CircuitHash.Start start,
      List<Written> tiles,
      List<Written> quotient,
      List<Written> coefficients,
      byte[] hash,
      TaskTimes times) {
    this.start = start;
    this.tiles = tiles;
    this.quotient = quotient;
    this.coefficients = coefficients;
    this.hash = hash;
    this.times = times;
  }

  /** The circuit that the key is for. */
  public R1cs circuit() {
    return start.plan().circuit();
  }

  /** The number of rows in the key's matrices. */
  public long domain() {
    return start.domain();
  }

  /** What the tasks took. */
  public TaskTimes times() {
    return times;
  }

  /** alpha_g1, beta_g1, beta_g2, gamma_g2, delta_g1 and delta_g2. */
  public List<Point> points() {
    return start.points();
  }

  /** The circuit's hash, as snarkjs computes it today. */
  public byte[] hash() {
    return hash.clone();
  }

  /** The hash with infinity in {@link HashedForm#OLD_UNCOMPRESSED}. Reads the key's lists again. */
  public byte[] oldHash() {
    CircuitHash old = new CircuitHash(start, HashedForm.OLD_UNCOMPRESSED, bytes -> {});
    List<Tile> all = start.plan().tiles();
    for (int tile = 0; tile < all.size(); tile++) {
      old.add(all.get(tile), tiles.get(tile).last());
    }
    return old.finish();
  }

  /** One of the lists, in consecutive parts. A part may be empty. */
  public List<Records> list(PointList list) {
    Encoding encoding = new Encoding.Points(start.plan().group(list), PointLayout.MONTGOMERY);
    String name = list.name().toLowerCase(Locale.ROOT);
    return files(list).stream().map(file -> Basis.records(file, name, encoding)).toList();
  }

  /** The body of each section by its id, in the file's order. */
  public Map<Integer, List<Segment>> sections() {
    List<Segment> terms = new ArrayList<>();
    coefficients.forEach(part -> terms.add(part.first()));
    terms.add(0, number(Segment.total(terms) / Zkey.COEFFICIENT_BYTES));

    Map<Integer, List<Segment>> sections = new LinkedHashMap<>();
    sections.put(Zkey.PROTOCOL, List.of(number(GROTH16)));
    sections.put(Zkey.HEADER, header());
    sections.put(Zkey.COEFFICIENTS, terms);
    LISTS.forEach(list -> sections.put(list.section(), List.copyOf(files(list))));
    sections.put(Zkey.CONTRIBUTIONS, List.of(new Segment.Literal(hash), number(0)));
    return sections;
  }

  /** The whole .zkey file. */
  List<Segment> bytes() {
    Map<Integer, List<Segment>> sections = sections();
    List<Segment> file = new ArrayList<>();
    file.add(Container.fileHeader("zkey", VERSION, sections.size()));
    sections.forEach(
        (id, body) -> {
          file.add(Container.sectionHeader(id, Segment.total(body)));
          file.addAll(body);
        });
    return file;
  }

  private List<Segment.Stored> files(PointList list) {
    if (list == PointList.H) {
      return quotient.stream().map(Written::first).toList();
    }
    List<Tile> all = start.plan().tiles();
    return IntStream.range(0, all.size())
        .filter(tile -> all.get(tile).list() == list)
        .mapToObj(tile -> tiles.get(tile).first())
        .toList();
  }

  private List<Segment> header() {
    Curve curve = circuit().curve();
    List<Segment> header = new ArrayList<>();
    for (BigInteger prime : List.of(curve.baseField().modulus(), curve.scalars().modulus())) {
      // Each prime fills its last byte, but for the top bit, so it has no byte to spare.
      byte[] digits = prime.toByteArray();
      ArrayUtils.reverse(digits);
      header.addAll(List.of(number(digits.length), new Segment.Literal(digits)));
    }
    header.addAll(List.of(number(circuit().variables()), number(circuit().publics()), number(domain())));
    points().forEach(point -> header.add(new Segment.Literal(PointEncoder.encode(point, PointLayout.MONTGOMERY))));
    return header;
  }

  private static Segment number(long value) {
    return new Segment.Literal(ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt((int) value).array());
  }
}
