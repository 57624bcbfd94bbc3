package dev.zkspark.job.setup;

import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.output.Segment;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A list of points that may lie in several files.
 *
 * @param parts end to end
 * @param first how many of their points come before the list
 */
record Basis(List<Records> parts, long first) implements Serializable {
  Encoding.Points encoding() {
    return (Encoding.Points) parts.get(0).encoding();
  }

  /** Points that this job has written, as records. */
  static Records records(Segment.Stored file, String name, Encoding encoding) {
    InputFile whole = new InputFile(file.storage(), new Path(file.file()), file.length(), null);
    return new Records(whole, name, 0, file.length() / encoding.bytes(), encoding);
  }
}
