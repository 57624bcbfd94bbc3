package dev.zkspark.job.bench;

import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import dev.zkspark.formats.Container;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.api.java.JavaSparkContext;

/** Writes a {@link SyntheticCircuit} and its witnesses as circom would. Tasks stream the bytes. */
public final class CircuitFiles {
  /** The circuit's name in the folder. */
  public static final String R1CS = "circuit.r1cs";

  private static final int TASK_ROWS = 1 << 17;
  private static final int BUFFER_BYTES = 1 << 20;

  /** More than any one constraint takes. */
  private static final int ROW_BYTES = 1 << 10;

  private CircuitFiles() {}

  /** The name in the folder of one of the witnesses. */
  public static String witnessName(int witness) {
    return String.format(Locale.ROOT, "witness-%03d.wtns", witness);
  }

  /** Makes a new folder with the circuit, and with this many different witnesses for it. */
  public static void write(
      JavaSparkContext spark, SyntheticCircuit circuit, int witnesses, String folder) {
    try (StagedOutput output =
        StagedOutput.prepareFolder(spark, "--keep", folder, false, List.of())) {
      PartFiles parts = output.parts();
      Map<String, List<Segment>> files = new HashMap<>();
      files.put(R1CS, r1cs(spark, circuit, parts));
      Tasks.run(
          "make witnesses",
          Tasks.distribute(spark, IntStream.range(0, witnesses).boxed().toList()),
          witness -> values(circuit, witness.next(), parts),
          (Segment values, int witness) -> files.put(witnessName(witness), wtns(circuit, values)));
      output.commitFiles(files, spark.sc().longAccumulator());
    }
  }

  private static List<Segment> r1cs(
      JavaSparkContext spark, SyntheticCircuit circuit, PartFiles parts) {
    int tasks = Math.max(1, circuit.wires() / TASK_ROWS);
    List<Segment> constraints =
        Tasks.collect(
            "make constraints",
            Tasks.distribute(spark, new RowRange(0, circuit.constraints()).split(tasks)),
            rows -> stream(parts, rows.next(), (out, row) -> put(out, circuit.constraint(row))));
    List<Segment> labels =
        Tasks.collect(
            "make labels",
            Tasks.distribute(spark, new RowRange(0, circuit.wires()).split(tasks)),
            wires -> stream(parts, wires.next(), ByteBuffer::putLong));
    // After the wires: outputs, public inputs, private inputs, labels and constraints.
    ByteBuffer header = header(circuit).putInt(0).putInt(circuit.publics()).putInt(0);
    header.putLong(circuit.wires()).putInt(circuit.constraints());

    List<Segment> file = new ArrayList<>(List.of(Container.fileHeader("r1cs", 1, 3)));
    addSection(file, 2, constraints);
    addSection(file, 1, List.of(literal(header)));
    addSection(file, 3, labels);
    return file;
  }

  private static List<Segment> wtns(SyntheticCircuit circuit, Segment values) {
    List<Segment> file = new ArrayList<>(List.of(Container.fileHeader("wtns", 2, 2)));
    addSection(file, 1, List.of(literal(header(circuit))));
    addSection(file, 2, List.of(values));
    return file;
  }

  private static Segment values(SyntheticCircuit circuit, int witness, PartFiles parts) {
    FrWords field = circuit.curve().scalars().words();
    Fr x = circuit.base(witness);
    // For the even wires and for the odd ones: the next value, and the factor that follows it.
    long[][] next = {{1, 0, 0, 0}, x.toMontgomeryWords()};
    field.fromMontgomery(next[1]);
    long[][] factors = {x.inverse().toMontgomeryWords(), x.toMontgomeryWords()};
    long[] value = new long[FrWords.COUNT];
    return stream(
        parts,
        new RowRange(0, circuit.wires()),
        (out, wire) -> {
          FrWords.copy(value, next[wire % 2]);
          field.multiply(next[wire % 2], value, factors[wire % 2]);
          for (long word : value) {
            out.putLong(word);
          }
        });
  }

  private static void put(ByteBuffer out, List<Map<Integer, Fr>> constraint) {
    for (Map<Integer, Fr> terms : constraint) {
      out.putInt(terms.size());
      terms.forEach((wire, value) -> out.putInt(wire).put(reversed(value.toBigEndian())));
    }
  }

  private static Segment stream(PartFiles parts, RowRange rows, ObjIntConsumer<ByteBuffer> put) {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (ByteWriter writer = parts.bytes()) {
      for (int row = (int) rows.start(); row < rows.end(); row++) {
        put.accept(buffer, row);
        if (buffer.remaining() < ROW_BYTES) {
          writer.write(buffer.flip());
          buffer.clear();
        }
      }
      writer.write(buffer.flip());
      return writer.finish();
    }
  }

  /** How the headers of both formats start: the scalar field, and the number of wires. */
  private static ByteBuffer header(SyntheticCircuit circuit) {
    return ByteBuffer.allocate(ROW_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(Fr.BYTES)
        .put(reversed(circuit.curve().scalars().modulus().toByteArray()))
        .putInt(circuit.wires());
  }

  private static void addSection(List<Segment> file, int id, List<Segment> body) {
    file.add(Container.sectionHeader(id, Segment.total(body)));
    file.addAll(body);
  }

  private static Segment literal(ByteBuffer written) {
    byte[] bytes = new byte[written.position()];
    written.get(0, bytes);
    return new Segment.Literal(bytes);
  }

  private static byte[] reversed(byte[] bytes) {
    ArrayUtils.reverse(bytes);
    return bytes;
  }
}
