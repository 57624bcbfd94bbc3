package dev.zkspark.cli;

import dev.zkspark.api.KzgColumn;
import java.util.stream.Stream;

/** Reads the value of --emit or --verify. */
final class KzgColumns {
  static final String NAMES =
      "commitment, versioned_hash, blob_proof, proof, cells, cell_proofs, blob";

  private KzgColumns() {}

  /** Throws {@link IllegalArgumentException} for a name that is none of those. */
  static KzgColumn[] parse(String option, String list) {
    return Stream.of(list.split(",", -1))
        .map(name -> column(option, name))
        .distinct()
        .toArray(KzgColumn[]::new);
  }

  private static KzgColumn column(String option, String name) {
    return Stream.of(KzgColumn.values())
        .filter(column -> column.name().equalsIgnoreCase(name.strip().replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    option + " takes " + NAMES + ", but not '" + name + "'"));
  }
}
