package dev.zkspark.job.setup;

import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.Hash;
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
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The key of a circuit and a ceremony before any contribution. Its lists lie in the files that
 * tasks have written, and can be read for as long as those are kept.
 */
public final class InitialKey {
  private static final int VERSION = 1;

  /** The lists follow the coefficients in this order, which is snarkjs's. */
  private static final List<PointList> LISTS =
      List.of(PointList.IC, PointList.H, PointList.L, PointList.A, PointList.B_G1, PointList.B_G2);

  private final CircuitHash circuitHash;
  private final Function<Tile, Written> tiles;
  private final List<Segment.Stored> quotient;
  private final List<Segment> coefficients;
  private final Supplier<byte[]> hash;
  private final TaskTimes times;

  /** {@code quotient} is the list H, and {@code hash} waits until the hash is known. */
  InitialKey(
      CircuitHash circuitHash,
      Function<Tile, Written> tiles,
      List<Segment.Stored> quotient,
      List<Segment> coefficients,
      Supplier<byte[]> hash,
      TaskTimes times) {
    this.circuitHash = circuitHash;
    this.tiles = tiles;
    this.quotient = quotient;
    this.coefficients = coefficients;
    this.hash = hash;
    this.times = times;
  }

  /** The circuit that the key is for. */
  public R1cs circuit() {
    return circuitHash.plan().circuit();
  }

  /** The number of rows in the key's matrices. */
  public long domain() {
    return circuitHash.domain();
  }

  /** What the tasks took. */
  public TaskTimes times() {
    return times;
  }

  /** alpha_g1, beta_g1, beta_g2, gamma_g2, delta_g1 and delta_g2. */
  public List<Point> points() {
    return circuitHash.points();
  }

  /** The circuit's hash, as snarkjs computes it today. */
  public byte[] hash() {
    return hash.get().clone();
  }

  /** The hash with infinity in {@link HashedForm#OLD_UNCOMPRESSED}. Reads the key's lists again. */
  public byte[] oldHash() {
    return circuitHash.compute(HashedForm.OLD_UNCOMPRESSED, tiles, bytes -> {});
  }

  /** One of the lists, in consecutive parts. A part may be empty. */
  public List<Records> list(PointList list) {
    String name = list.name().toLowerCase(Locale.ROOT);
    return Basis.written(files(list), name, circuitHash.plan().group(list)).parts();
  }

  /**
   * The body of each section by its id, in the file's order. The last, with the hash, is left out.
   */
  public Map<Integer, List<Segment>> sections() {
    List<Segment> terms = new ArrayList<>(coefficients);
    terms.add(0, number(Segment.total(terms) / Zkey.COEFFICIENT_BYTES));

    Map<Integer, List<Segment>> sections = new LinkedHashMap<>();
    sections.put(Zkey.PROTOCOL, List.of(number(Zkey.GROTH16)));
    sections.put(Zkey.HEADER, header());
    sections.put(Zkey.COEFFICIENTS, terms);
    LISTS.forEach(list -> sections.put(list.section(), List.copyOf(files(list))));
    return sections;
  }

  /** The .zkey file up to its last section. */
  List<Segment> start() {
    Map<Integer, List<Segment>> sections = sections();
    List<Segment> file = new ArrayList<>();
    file.add(Container.fileHeader("zkey", VERSION, sections.size() + 1));
    sections.forEach(
        (id, body) -> {
          file.add(Container.sectionHeader(id, Segment.total(body)));
          file.addAll(body);
        });
    return file;
  }

  /** The last section: the hash, and no contributions. */
  List<Segment> ending() {
    return List.of(
        Container.sectionHeader(Zkey.CONTRIBUTIONS, Hash.BYTES + Integer.BYTES),
        new Segment.Literal(hash()),
        number(0));
  }

  private List<Segment.Stored> files(PointList list) {
    if (list == PointList.H) {
      return quotient;
    }
    return circuitHash.plan().tiles().stream()
        .filter(tile -> tile.list() == list)
        .map(tile -> tiles.apply(tile).first())
        .toList();
  }

  private List<Segment> header() {
    Curve curve = circuit().curve();
    List<Segment> header = new ArrayList<>();
    for (BigInteger prime : List.of(curve.baseField().modulus(), curve.scalars().modulus())) {
      // Each prime's top byte is above 0 and below 0x80, so it takes exactly its field's bytes.
      byte[] digits = prime.toByteArray();
      ArrayUtils.reverse(digits);
      header.addAll(List.of(number(digits.length), new Segment.Literal(digits)));
    }
    header.addAll(
        List.of(number(circuit().variables()), number(circuit().publics()), number(domain())));
    for (Point point : points()) {
      header.add(new Segment.Literal(PointEncoder.encode(point, PointLayout.MONTGOMERY)));
    }
    return header;
  }

  private static Segment number(long value) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return new Segment.Literal(bytes.putInt((int) value).array());
  }
}
