package dev.zkspark.table.frame;

import java.util.function.Supplier;

/** Shows the user how far Spark has got with evaluating a DataFrame. */
@FunctionalInterface
public interface Meter {
  /** Runs {@code evaluation}, and shows its progress under the name {@code work}. */
  KeptRows during(String work, Supplier<KeptRows> evaluation);
}
