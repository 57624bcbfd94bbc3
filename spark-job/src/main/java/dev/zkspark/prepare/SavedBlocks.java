package dev.zkspark.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.prepare.Pieces.Piece;
import dev.zkspark.table.OutputRefusedException;
import dev.zkspark.table.files.Storage;
import dev.zkspark.table.output.ByteWriter;
import dev.zkspark.table.output.Overlaps;
import dev.zkspark.table.output.Segment;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The verified blocks, in a folder beside the output. With their pieces, it has the input's digest
 * and, for each finished block, a receipt that lists its pieces. A receipt is believed only as far
 * as those still match it, so nothing needs to be written atomically.
 */
final class SavedBlocks {
  private static final String FOLDER_SUFFIX = ".zkspark-blocks";
  private static final String INPUT_DIGEST = "input";
  private static final String RECEIPT_SUFFIX = ".done";
  private static final Pattern RECEIPT_LINE = Pattern.compile("(\\S+) (\\d{1,18}) (\\w{64})\n");

  /** The folder may be a link to one on another disk, where the user keeps other files too. */
  private static final Pattern OWN_NAME =
      Pattern.compile(INPUT_DIGEST + "|\\w+-\\d+\\.(done|\\p{XDigit}{8}-[-\\p{XDigit}]{27})");

  private final Cluster cluster;
  private final FileSystem files;
  private final Pieces pieces;
  private final Map<Block, List<Piece>> finished = new HashMap<>();

  SavedBlocks(Cluster cluster, Path output) {
    this.cluster = cluster;
    JavaSparkContext spark = cluster.spark();
    Path folder = output.suffix(FOLDER_SUFFIX);
    files = io(() -> Storage.fileSystem(spark, folder));
    pieces = new Pieces(Storage.of(spark, folder), folder);
  }

  /** Takes over the intact blocks of an earlier run on the same input, if there was one. */
  void open(Ceremony ceremony, boolean resume) {
    InputFile input = ceremony.file();
    io(
        () -> {
          Overlaps.requireApart("the folder for blocks", pieces.folder(), input.asInput());
          return files.mkdirs(pieces.folder());
        });
    Map<String, Long> lengths = list();
    boolean earlier = lengths.keySet().stream().anyMatch(name -> name.endsWith(RECEIPT_SUFFIX));
    String folder = Storage.name(pieces.folder());
    if (earlier && !resume) {
      throw new OutputRefusedException(
          folder + " has the blocks of an unfinished run; go on with --resume, or delete it");
    }
    if (!earlier) {
      write(INPUT_DIGEST, Digests.ofFile(cluster, input));
    } else if (lengths.containsKey(INPUT_DIGEST) && areOf(input)) {
      keepIntact(claimed(ceremony.blocks(), lengths));
    } else {
      throw input.refusal(
          "the file has changed since the blocks in %s were made; delete them to start again"
              .formatted(folder));
    }
    deleteLeftovers(lengths.keySet());
  }

  /** Whether {@code input} has the content that the blocks are of. */
  boolean areOf(InputFile input) {
    return Digests.ofFile(cluster, input).equals(read(INPUT_DIGEST));
  }

  Pieces pieces() {
    return pieces;
  }

  boolean isEmpty() {
    return finished.isEmpty();
  }

  boolean has(Block block) {
    return finished.containsKey(block);
  }

  /** Records a block that has been verified. */
  void add(Block block, List<Piece> parts) {
    write(
        block.name() + RECEIPT_SUFFIX,
        parts.stream()
            .map(piece -> piece.name() + " " + piece.bytes() + " " + piece.digest() + "\n")
            .collect(Collectors.joining()));
    finished.put(block, parts);
  }

  List<Segment> bytesOf(Block block) {
    return Objects.requireNonNull(finished.get(block)).stream().map(pieces::segment).toList();
  }

  void delete() {
    list().keySet().forEach(name -> io(() -> files.delete(path(name), false)));
    if (io(() -> files.listStatus(pieces.folder())).length == 0) {
      io(() -> files.delete(pieces.folder(), false));
    }
  }

  /** The blocks whose receipts are complete, and whose pieces have the right lengths. */
  private Map<Block, List<Piece>> claimed(List<Block> blocks, Map<String, Long> lengths) {
    Map<Block, List<Piece>> claimed = new LinkedHashMap<>();
    for (Block block : blocks) {
      String receipt = block.name() + RECEIPT_SUFFIX;
      List<Piece> present =
          RECEIPT_LINE
              .matcher(lengths.containsKey(receipt) ? read(receipt) : "")
              .results()
              .map(line -> new Piece(line.group(1), Long.parseLong(line.group(2)), line.group(3)))
              .filter(piece -> lengths.getOrDefault(piece.name(), -1L) == piece.bytes())
              .toList();
      if (present.stream().mapToLong(Piece::bytes).sum() == block.bytes()) {
        claimed.put(block, present);
      }
    }
    return claimed;
  }

  private void keepIntact(Map<Block, List<Piece>> claimed) {
    List<Segment> all =
        claimed.values().stream().flatMap(List::stream).map(pieces::segment).toList();
    Iterator<String> digests = Digests.ofEach(cluster, all).iterator();
    finished.putAll(claimed);
    claimed.forEach(
        (block, parts) -> {
          for (Piece piece : parts) {
            if (!digests.next().equals(piece.digest())) {
              finished.remove(block);
            }
          }
        });
  }

  /** The pieces of blocks that were not finished may be large. */
  private void deleteLeftovers(Set<String> names) {
    Set<String> leftovers = new HashSet<>(names);
    leftovers.remove(INPUT_DIGEST);
    finished.forEach(
        (block, parts) -> {
          leftovers.remove(block.name() + RECEIPT_SUFFIX);
          parts.forEach(piece -> leftovers.remove(piece.name()));
        });
    for (String name : leftovers) {
      io(() -> files.delete(path(name), false));
    }
  }

  private Map<String, Long> list() {
    Map<String, Long> lengths = new HashMap<>();
    for (FileStatus file : io(() -> files.listStatus(pieces.folder()))) {
      lengths.put(file.getPath().getName(), file.getLen());
    }
    lengths.keySet().removeIf(OWN_NAME.asMatchPredicate().negate());
    return lengths;
  }

  private String read(String name) {
    try (InputStream in = files.open(path(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(String name, String text) {
    try (ByteWriter out = new ByteWriter(pieces.storage(), Storage.name(path(name)))) {
      out.write(StandardCharsets.UTF_8.encode(text));
    }
  }

  private Path path(String name) {
    return new Path(pieces.folder(), name);
  }

  private interface FileCall<T> {
    T call() throws IOException;
  }

  private static <T> T io(FileCall<T> call) {
    try {
      return call.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
