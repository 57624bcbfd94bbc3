package dev.zkspark.table.parquet;

import static dev.zkspark.table.parquet.UnreadableException.require;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/**
 * The pages of one leaf in one row group.
 *
 * @param entries its values and nulls, of which a nested row may have many
 */
public record LeafChunk(Chunk pages, long entries) implements Serializable {
  /** For each row group that holds rows, the chunks of all leaves in the schema's order. */
  public static List<List<LeafChunk>> allOf(Footer footer) {
    List<Leaf> leaves =
        ColumnType.allOf(footer).stream().flatMap(column -> column.leaves().stream()).toList();
    List<List<LeafChunk>> groups = new ArrayList<>();
    long firstRow = 0;
    for (RowGroup group : footer.metadata().getRow_groups()) {
      if (group.getNum_rows() > 0) {
        List<LeafChunk> chunks = new ArrayList<>();
        for (ColumnChunk chunk : group.getColumns()) {
          Chunk pages = footer.chunk(chunk, firstRow, group.getNum_rows());
          Leaf leaf = leaves.get(chunks.size());
          long entries = chunk.getMeta_data().getNum_values();
          require(
              chunk.getMeta_data().getType() == leaf.type()
                  && (leaf.maxRepetition() > 0 || entries == pages.rows()),
              "a column does not fit its row group");
          chunks.add(new LeafChunk(pages, entries));
        }
        groups.add(chunks);
        firstRow += group.getNum_rows();
      }
    }
    return groups;
  }
}
