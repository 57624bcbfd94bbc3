package dev.zkspark.job.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.RecordScan;
import dev.zkspark.job.prepare.Pieces.Piece;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.Scan;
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
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The verified blocks of one input, saved so that a later run can resume. Each finished block has a
 * receipt: a file that lists its pieces with their lengths and digests. A receipt is trusted only
 * if the pieces still match it, so nothing needs to be written atomically.
 */
final class SavedBlocks {
  private static final String RECEIPT_SUFFIX = ".done";
  private static final Pattern RECEIPT_LINE = Pattern.compile("(\\S+) (\\d{1,18}) (\\w{64})\n");

  private final Cluster cluster;
  private final BlocksFolder folder;
  private final FileSystem files;
  private final WatchedInput input;
  private final Pieces pieces;
  private final Map<Block, List<Piece>> finished = new HashMap<>();

  private SavedBlocks(Cluster cluster, BlocksFolder folder, WatchedInput input) {
    this.cluster = cluster;
    this.folder = folder;
    this.input = input;
    files = folder.files();
    pieces =
        new Pieces(Storage.of(cluster.spark(), folder.path()), folder.subfolder(input.digest()));
  }

  /** Takes over the intact blocks of an earlier run with the same digest, if there was one. */
  static SavedBlocks open(
      Cluster cluster,
      BlocksFolder folder,
      Ceremony ceremony,
      Function<InputFile, String> digestOf,
      boolean resume) {
    InputFile file = ceremony.file();
    String name = Storage.name(folder.path());
    List<Path> all = io(folder::subfolders);
    List<Path> earlier = all.stream().filter(each -> hasReceipts(folder.files(), each)).toList();
    if (!earlier.isEmpty() && !resume) {
      throw new OutputRefusedException(
          name + " has the blocks of an unfinished run; go on with --resume, or delete them");
    }
    SavedBlocks saved = new SavedBlocks(cluster, folder, new WatchedInput(cluster, file, digestOf));
    Path own = saved.pieces.folder();
    if (!earlier.isEmpty() && !io(() -> folder.files().exists(own))) {
      throw file.refusal(
          "the file has changed since the blocks in %s were made, or they are for other options"
              .formatted(name),
          "delete them to start again");
    }
    all.stream()
        .filter(each -> !earlier.contains(each))
        .forEach(unfinished -> io(() -> folder.files().delete(unfinished, true)));
    io(() -> folder.files().mkdirs(own));
    Map<String, Long> lengths = list(folder.files(), own);
    saved.keepIntact(saved.claimed(ceremony.blocks(), lengths));
    saved.deleteLeftovers(lengths.keySet());
    return saved;
  }

  /** Refuses an input that has changed since the blocks were computed from it. */
  void requireSameInput() {
    input.requireUnchanged();
  }

  /** Refuses if a block no longer has the digests in its receipt. */
  void requireIntact() {
    Map<Block, List<Piece>> made = Map.copyOf(finished);
    keepIntact(claimed(List.copyOf(made.keySet()), list(files, pieces.folder())));
    for (Map.Entry<Block, List<Piece>> entry : made.entrySet()) {
      Block block = entry.getKey();
      if (!entry.getValue().equals(finished.get(block))) {
        String cause = "the saved block " + block.name() + " was damaged after it had been made";
        throw new BadInputException(
            BadInput.inFile(Storage.name(pieces.folder()), cause)
                .withHint("run again with --resume, which makes it anew and keeps the others"));
      }
    }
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
    requireSameInput();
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

  /** A finished block as a table. */
  Scan scan(Block block) {
    return new RecordScan(
        cluster.spark(),
        Objects.requireNonNull(finished.get(block)).stream()
            .map(piece -> pieces.records(piece, block.encoding()))
            .toList());
  }

  void delete() {
    io(() -> files.delete(pieces.folder(), true));
    io(folder::deleteIfEmpty);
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
    finished.clear();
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

  /** Deletes the files of unfinished blocks, which may be large. */
  private void deleteLeftovers(Set<String> names) {
    Set<String> leftovers = new HashSet<>(names);
    finished.forEach(
        (block, parts) -> {
          leftovers.remove(block.name() + RECEIPT_SUFFIX);
          parts.forEach(piece -> leftovers.remove(piece.name()));
        });
    for (String name : leftovers) {
      io(() -> files.delete(path(name), false));
    }
  }

  private static boolean hasReceipts(FileSystem files, Path subfolder) {
    return list(files, subfolder).keySet().stream().anyMatch(name -> name.endsWith(RECEIPT_SUFFIX));
  }

  private static Map<String, Long> list(FileSystem files, Path subfolder) {
    Map<String, Long> lengths = new HashMap<>();
    for (FileStatus file : io(() -> files.listStatus(subfolder))) {
      lengths.put(file.getPath().getName(), file.getLen());
    }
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
