package dev.zkspark.job.prove;

import dev.zkspark.compute.VectorSession;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.R1cs;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the first constraint that a witness fails. A key cannot tell, as it lacks the matrix C. */
public final class Diagnosis {
  /** A constraint takes this many bytes at least: the counts of its three lists. */
  private static final int SHORTEST_ROW = R1cs.MATRICES * Integer.BYTES;

  private static final long NONE = Long.MAX_VALUE;

  private final R1cs circuit;

  private record Task(
      Placement placement, ProverKey key, R1cs.Piece piece, List<Witness> witnesses, int size)
      implements Serializable {}

  Diagnosis(ProverKey key, R1cs circuit) {
    this.circuit = circuit;
    String own = shape(circuit.variables(), circuit.publics(), circuit.curve());
    String keys = shape(key.variables(), key.publics(), key.curve());
    if (!own.equals(keys)) {
      throw circuit
          .file()
          .refusal(
              "this is not the key's circuit: it has %s, but the key has %s".formatted(own, keys));
    }
  }

  private static String shape(long variables, long publics, Curve curve) {
    return "%s variables (%s public) on %s".formatted(variables, publics, curve);
  }

  /** The circuit's file. */
  public InputFile file() {
    return circuit.file();
  }

  /**
   * The same outcomes, where each unsatisfied witness has its first failing constraint as the
   * cause.
   *
   * @throws BadInputException if one of them fails none, since then the key is at fault
   */
  List<Outcome.Rejected> explain(
      Cluster cluster, ProverKey key, Room room, List<Outcome.Rejected> rejected) {
    List<Witness> witnesses =
        rejected.stream().filter(Outcome.Rejected::unsatisfied).map(Outcome::witness).toList();
    Map<String, Long> failing = new HashMap<>();
    if (!witnesses.isEmpty()) {
      Tasks.run(
          "find the failing constraints",
          Tasks.distribute(cluster.spark(), tasks(cluster, key, room, witnesses)),
          task -> check(task.next()),
          (HashMap<String, Long> found, int number) ->
              found.forEach((name, row) -> failing.merge(name, row, Math::min)));
    }
    return rejected.stream()
        .map(
            each ->
                each.unsatisfied()
                    ? blame(key, each.witness(), failing.getOrDefault(each.witness().name(), NONE))
                    : each)
        .toList();
  }

  private List<Task> tasks(Cluster cluster, ProverKey key, Room room, List<Witness> witnesses) {
    int most = BlockProduct.sizeWithin(room);
    List<R1cs.Piece> pieces = circuit.cut((long) most * SHORTEST_ROW);
    int groups = Math.min(witnesses.size(), 1 + cluster.slots() / Math.max(1, pieces.size()));
    int size = (int) Math.min(most, Math.max(circuit.variables(), circuit.constraints()));
    List<Task> tasks = new ArrayList<>();
    for (List<Witness> group : RowRange.split(witnesses, groups)) {
      pieces.forEach(piece -> tasks.add(new Task(cluster.placement(), key, piece, group, size)));
    }
    return tasks;
  }

  private Outcome.Rejected blame(ProverKey key, Witness witness, long row) {
    if (row == NONE) {
      throw key.file()
          .refusal(
              "the key is damaged, or is not for %s: %s satisfies every constraint, but its proof does not verify"
                  .formatted(file().name(), witness.file().name()));
    }
    return new Outcome.Rejected(
        witness,
        BadInput.inFile(
            witness.file().name(),
            "the witness does not satisfy constraint %s of %s, counting from 0"
                .formatted(row, file().name())),
        true);
  }

  @SuppressWarnings("NonApiType") // A task's result must be of a serializable type.
  private static HashMap<String, Long> check(Task task) {
    return task.placement()
        .compute(
            backend -> {
              HashMap<String, Long> found = new HashMap<>();
              try (VectorSession session =
                  backend.openVectors(BlockProduct.spec(task.key().curve(), task.size()))) {
                task.witnesses()
                    .forEach(
                        witness -> found.put(witness.name(), firstFailing(session, task, witness)));
              }
              return found;
            });
  }

  private static long firstFailing(VectorSession session, Task task, Witness witness) {
    RowRange rows = task.piece().rows();
    BlockProduct product =
        new BlockProduct(
            session,
            witness.values(task.key()),
            rows,
            task.key().curve().scalars().one(),
            new TaskClock());
    product.add(task.piece().open());
    SessionRows errors = product.expose(Groth16Quotient.combine(session));
    for (int done = 0; done < rows.size(); done += errors.capacity()) {
      ByteBuffer bytes =
          errors.read(Positions.from(done), (int) Math.min(errors.capacity(), rows.size() - done));
      int at = bytes.mismatch(ByteBuffer.allocate(bytes.remaining()));
      if (at >= 0) {
        return rows.start() + done + at / Fr.BYTES;
      }
    }
    return NONE;
  }
}
