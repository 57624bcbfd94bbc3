package dev.zkspark.formats;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A circuit as circom compiles it: rows (A w)(B w) = C w over a witness w. The layout is in iden3's
 * r1csfile, doc/r1cs_bin_format.md.
 *
 * @param variables the length of a witness: the constant 1, the public signals, and the rest
 * @param publics the number of outputs and public inputs
 * @param start the offset of the first constraint, in bytes
 * @param end the offset of the byte after the last constraint
 */
public record R1cs(
    InputFile file,
    Curve curve,
    long variables,
    long publics,
    long constraints,
    long start,
    long end)
    implements Serializable {
  /** The number of matrix A, in a {@link TermCursor} and in a key's coefficients. */
  public static final int A = 0;

  /** The number of matrix B. */
  public static final int B = 1;

  /** The number of matrix C. */
  public static final int C = 2;

  /** How many matrices there are. */
  public static final int MATRICES = 3;

  /** A term is its wire's number, and then its value. */
  static final int TERM_BYTES = Integer.BYTES + ScalarLayout.BYTES;

  private static final int HEADER = 1;
  private static final int CONSTRAINTS = 2;
  private static final int LABELS = 3;
  private static final int CUSTOM_GATES = 4;
  private static final int CUSTOM_GATE_USES = 5;
  private static final int SECTIONS = 5;

  /**
   * Consecutive constraints, which a task can read alone.
   *
   * @param start the offset of the first, in bytes
   * @param end the offset of the byte after the last
   * @param terms how many terms each matrix has in these rows
   */
  public record Piece(R1cs circuit, RowRange rows, long start, long end, List<Long> terms)
      implements Serializable {
    /** Starts to read the terms, in the file's order. */
    public TermCursor open() {
      return new TermCursor(circuit, rows, start, end);
    }
  }

  /**
   * Reads the header. Refuses a file of another format or of a third curve, a truncated one, and a
   * circuit with custom gates.
   */
  public static R1cs read(InputFile file) {
    Container container = Container.read(file, Signature.R1CS, 1);
    Container.Fields header = container.fields(HEADER);
    Curve curve = Primes.ofScalarField(file, header.prime());
    long variables = header.count();
    long publics = header.count() + header.count();
    // The number of private inputs, and the two halves of the number of labels.
    for (int unused = 0; unused < 3; unused++) {
      header.count();
    }
    long constraints = header.count();
    container.requireEnd(container.section(HEADER), header.offset());
    container.requireWhole(SECTIONS, Container.Section::length);
    if (publics >= variables) {
      throw file.refusal("the file is damaged: it has more public signals than variables");
    }
    container
        .find(LABELS)
        .filter(labels -> labels.length() > 0)
        .ifPresent(
            labels -> container.requireEnd(labels, labels.offset() + variables * Long.BYTES));
    refuseCustomGates(container);

    Container.Section rows = container.section(CONSTRAINTS);
    if (constraints * MATRICES * Integer.BYTES > rows.length()) {
      throw file.refusal(
          "the file is damaged: it claims %s constraints, but they have only %s bytes"
              .formatted(constraints, rows.length()));
    }
    long end = rows.offset() + rows.length();
    return new R1cs(file, curve, variables, publics, constraints, rows.offset(), end);
  }

  private static void refuseCustomGates(Container container) {
    for (int id : List.of(CUSTOM_GATES, CUSTOM_GATE_USES)) {
      if (container.find(id).isPresent() && container.fields(id).count() > 0) {
        throw container
            .file()
            .refusal(
                "the circuit has custom gates, which a Groth16 proof would leave unenforced",
                "write each custom template as an ordinary one, with constraints");
      }
    }
  }

  /**
   * Cuts the constraints into pieces, each of which ends with the first row that brings it to
   * {@code bytes}. Rows have no index, so this reads them all, on the calling thread.
   */
  public List<Piece> cut(long bytes) {
    List<Piece> pieces = new ArrayList<>();
    try (TermCursor cursor = new TermCursor(this, new RowRange(0, constraints), start, end)) {
      for (long row = 0; row < constraints; ) {
        long firstRow = row;
        long first = cursor.offset();
        long[] terms = new long[MATRICES];
        for (; row < constraints && cursor.offset() - first < bytes; row++) {
          for (int matrix = 0; matrix < MATRICES; matrix++) {
            terms[matrix] += cursor.skipList();
          }
        }
        pieces.add(
            new Piece(
                this,
                new RowRange(firstRow, row),
                first,
                cursor.offset(),
                List.of(terms[A], terms[B], terms[C])));
      }
      if (cursor.offset() != end) {
        throw file.refusal(
            "the file is damaged: its %s constraints end at byte %s, but their section at byte %s"
                .formatted(constraints, cursor.offset(), end));
      }
    }
    return pieces;
  }
}
