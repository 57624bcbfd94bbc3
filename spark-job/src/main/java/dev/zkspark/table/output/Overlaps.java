package dev.zkspark.table.output;

import dev.zkspark.table.OutputRefusedException;
import dev.zkspark.table.files.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.fs.Path;

/** Keeps an output clear of a job's inputs, even where symbolic links lead to them. */
public final class Overlaps {
  private Overlaps() {}

  /** Refuses a folder for work in progress that is, holds or lies inside the input. */
  public static void requireApart(String role, Path folder, Output.Input input) throws IOException {
    requireApart(role, folder, withoutLinks(folder), input);
  }

  /** Refuses an output, as given and without links, that is, holds or lies inside the input. */
  static void requireApart(String option, Path given, Path target, Output.Input input)
      throws IOException {
    for (Path location : input.locations()) {
      Path real = withoutLinks(location);
      boolean holds = isWithin(real, target) || isWithin(location, given);
      if (holds || isWithin(target, real) || isWithin(given, location)) {
        String relation = holds ? "is or holds" : "lies inside";
        throw new OutputRefusedException(
            "%s %s %s %s %s; write somewhere else"
                .formatted(option, Storage.name(given), relation, input.role(), input.path()));
      }
    }
  }

  private static boolean isWithin(Path inner, Path outer) {
    return inner.equals(outer) || (!inner.isRoot() && isWithin(inner.getParent(), outer));
  }

  /** Follows a local path's symbolic links, as far as the path exists. */
  public static Path withoutLinks(Path qualified) throws IOException {
    if (!Storage.isLocal(qualified)) {
      return qualified;
    }
    java.nio.file.Path whole = Paths.get(Storage.name(qualified));
    java.nio.file.Path existing = whole;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    return new Path(
        "file", null, existing.toRealPath().resolve(existing.relativize(whole)).toString());
  }
}
