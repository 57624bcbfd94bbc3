package dev.zkspark.job.prove;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.Contents;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Wtns;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.Listing;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.Storage;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A .wtns file.
 *
 * @param name its path below the folder or glob that it was found in
 */
public record Witness(String name, InputFile file) implements Serializable {
  private static final String EXTENSION = ".wtns";

  /**
   * The witnesses in a folder, its subfolders or a glob, in the order of their names.
   *
   * @param skipped the number of files with other extensions
   */
  public record Found(List<Witness> witnesses, long skipped) {}

  /** The one file at a Hadoop URI, whatever its extension. */
  public static Witness at(JavaSparkContext spark, String uri) {
    InputFile file = InputFile.at(spark, uri);
    return new Witness(file.path().getName(), file);
  }

  /** Lists a folder, glob or single file. Refuses it if it has no witness. */
  public static Found find(JavaSparkContext spark, String uri) {
    Listing listing = Locations.lookUp(spark, uri, Listing::of);
    List<Listing.Entry> files =
        listing.files().stream()
            .filter(
                file ->
                    !file.gathered()
                        || file.relative().toLowerCase(Locale.ROOT).endsWith(EXTENSION))
            .toList();
    if (files.isEmpty()) {
      throw new BadInputException(BadInput.inFile(uri, "there is no " + EXTENSION + " file here"));
    }
    Storage storage = Storage.ofInput(spark, files.get(0).path());
    return new Found(
        files.stream()
            .map(
                file ->
                    new Witness(
                        file.relative(),
                        new InputFile(
                            storage, file.path(), file.version().length(), file.version())))
            .toList(),
        listing.files().size() - files.size());
  }

  /** Locates the values. Refuses a witness that is damaged, or cannot be one for this key. */
  Records values(ProverKey key) {
    Contents contents = Wtns.read(file);
    Records values = contents.lists().get(0);
    if (contents.curve() != key.curve()) {
      throw file.refusal(
          "the witness is for %s, but the key is for %s".formatted(contents.curve(), key.curve()),
          "compile the circuit with circom's prime for the key's curve");
    }
    if (values.count() != key.variables()) {
      throw file.refusal(
          "the witness has %s values, but the key's circuit has %s variables"
              .formatted(values.count(), key.variables()));
    }
    ByteBuffer one = ByteBuffer.allocate(Fr.BYTES).put(0, (byte) 1);
    if (!file.read(values.offset(), Fr.BYTES).equals(one)) {
      throw file.refusal("the witness does not start with the constant 1");
    }
    return values;
  }

  /** Replaces a session's input by a range of a witness's values, and checks them. */
  static void load(Records values, RowRange range, VectorSession session, TaskClock clock) {
    try (RowCursor cursor = values.slice(range).open()) {
      load(cursor, range.size(), session, clock);
    } catch (BadRowException bad) {
      throw values.blame(range.start() + bad.row(), bad.fault());
    }
  }

  /** Replaces a session's input by a cursor's next scalars, followed by zeros. */
  static void load(RowCursor cursor, long rows, VectorSession session, TaskClock clock) {
    session.scalars().clear();
    session.clear();
    for (long left = rows; left > 0; left -= session.scalars().capacity()) {
      cursor.readScalars(session.scalars(), (int) Math.min(left, session.scalars().capacity()));
      clock.didRead();
      session.append();
      clock.didCompute();
    }
    new SessionRows(session).flush();
  }
}
