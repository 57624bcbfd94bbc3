package dev.zkspark.table.stored;

import dev.zkspark.parquet.Chunk;
import dev.zkspark.parquet.ChunkReader;
import dev.zkspark.parquet.ChunkReader.PageValues;
import dev.zkspark.parquet.Values;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.UnreadableException;
import dev.zkspark.table.Role;
import dev.zkspark.table.files.FolderValues;
import dev.zkspark.table.values.BadValueException;
import dev.zkspark.table.values.StoredColumn;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one column through a list of file slices. Errors name the file and the row. */
final class FileSliceReader implements ColumnReader {
  private final Storage storage;
  private final Role role;
  private final Iterator<FileSlice> slices;
  private @Nullable OpenSlice current;

  FileSliceReader(Storage storage, Role role, List<FileSlice> slices) {
    this.storage = storage;
    this.role = role;
    this.slices = slices.iterator();
  }

  @Override
  public void read(int rows, Decoder decoder) {
    int done = 0;
    while (done < rows) {
      Tasks.stopIfCancelled();
      if (current == null) {
        current = new OpenSlice(slices.next());
      }
      done += current.read(done, rows - done, decoder);
      // Closing checks the file, so close within a read, which can report what the check finds.
      if (current.isFinished()) {
        close();
      }
    }
  }

  @Override
  public void close() {
    if (current != null) {
      OpenSlice finished = current;
      current = null;
      finished.close();
    }
  }

  private final class OpenSlice {
    private final FileSlice slice;
    private final StoredColumn stored;
    private final Iterator<Chunk> chunks;
    private @Nullable FileInput file;
    private @Nullable ChunkReader chunk;
    private @Nullable PageValues page;
    private long row;
    private long pageEnd;
    private long chunkEnd;

    OpenSlice(FileSlice slice) {
      this.slice = slice;
      this.stored = slice.stored(role);
      this.chunks = stored.chunks().iterator();
      this.row = slice.rows().start();
    }

    boolean isFinished() {
      return row == slice.rows().end();
    }

    /** Delivers from 1 to {@code limit} values, and returns how many. */
    int read(int done, int limit, Decoder decoder) {
      try {
        if (page == null || row == pageEnd) {
          page = nextPage();
          pageEnd = row + page.count();
        }
        Values values = page.values();
        int count = (int) Math.min(limit, pageEnd - row);
        int before = values.taken();
        try {
          decoder.decode(stored, values, done, count);
        } catch (BadValueException e) {
          throw e.at(slice.origin(role, row + values.taken() - before - 1));
        }
        row += count;
        return count;
      } catch (UnreadableException e) {
        throw new BadInputException(BadInput.at(slice.origin(role, row), e.reason()));
      }
    }

    private PageValues nextPage() {
      long end = slice.rows().end();
      String folderValue = stored.folderValue();
      if (folderValue != null) {
        int count = (int) Math.min(end - row, Integer.MAX_VALUE);
        return new PageValues(
            Values.repeating(FolderValues.asStored(stored.column(), folderValue)), count);
      }
      if (file == null) {
        file = storage.open(slice.file());
      }
      if (chunk == null || row == chunkEnd) {
        closeChunk();
        Chunk next = chunks.next();
        chunk = new ChunkReader(file, stored.column(), next, row, end);
        chunkEnd = next.endRow();
      }
      return chunk.next();
    }

    private void closeChunk() {
      if (chunk != null) {
        chunk.close();
      }
    }

    void close() {
      closeChunk();
      if (file != null) {
        file.close();
      }
    }
  }
}
