package dev.zkspark.job.convert;

import dev.zkspark.formats.sidecars.Sidecar;
import dev.zkspark.formats.sidecars.SidecarFile;
import dev.zkspark.storage.Storage;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The second reading: all entries of some files that the survey has found sound. */
final class SidecarCursor implements AutoCloseable {
  private final Storage storage;
  private final Iterator<Batch<SidecarSurvey.Source>> batches;
  private Iterator<SidecarSurvey.Source> sources = Collections.emptyIterator();
  private @Nullable SidecarFile file;
  private String name = "";

  SidecarCursor(Storage storage, List<Batch<SidecarSurvey.Source>> batches) {
    this.storage = storage;
    this.batches = batches.iterator();
  }

  /** The next entry of this kind, or null at the end. */
  <T extends Sidecar> @Nullable T next(Class<T> kind) {
    for (; ; ) {
      Sidecar entry = file == null ? null : file.next();
      if (kind.isInstance(entry)) {
        return kind.cast(entry);
      }
      if (entry == null && !openNext()) {
        return null;
      }
    }
  }

  /** The path in the archive of the last entry's file. */
  String name() {
    return name;
  }

  private boolean openNext() {
    close();
    if (!sources.hasNext()) {
      if (!batches.hasNext()) {
        return false;
      }
      sources = batches.next().read().iterator();
    }
    SidecarSurvey.Source source = sources.next();
    name = source.name();
    file = new SidecarFile(storage, source.version());
    return true;
  }

  @Override
  public void close() {
    SidecarFile last = file;
    file = null;
    if (last != null) {
      last.close();
    }
  }
}
