package dev.zkspark.cli;

import dev.zkspark.api.KzgColumn;
import java.util.stream.Stream;

/** Reads the value of --emit. */
final class EmitList {
  static final String NAMES =
      "commitment, versioned_hash, blob_proof, proof, cells, cell_proofs, blob";

  private EmitList() {}

  /** Throws {@link IllegalArgumentException} for a name that is none of those. */
  static KzgColumn[] parse(String list) {
    return Stream.of(list.split(",", -1))
        .map(EmitList::column)
        .distinct()
        .toArray(KzgColumn[]::new);
  }

  private static KzgColumn column(String name) {
    return Stream.of(KzgColumn.values())
        .filter(column -> column.name().equalsIgnoreCase(name.strip().replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException("--emit takes " + NAMES + ", but not '" + name + "'"));
  }
}
