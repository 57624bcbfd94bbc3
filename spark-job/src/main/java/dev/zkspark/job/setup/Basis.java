package dev.zkspark.job.setup;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.output.Segment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A list of points that may lie in several files.
 *
 * @param parts end to end
 * @param first how many of their points come before the list
 */
record Basis(List<Records> parts, long first) implements Serializable {
  /** Points that this job has written as snarkjs stores them. */
  static Basis written(List<Segment.Stored> files, String name, Group group) {
    Encoding encoding = new Encoding.Points(group, PointLayout.MONTGOMERY);
    List<Records> parts = new ArrayList<>();
    for (Segment.Stored file : files) {
      InputFile whole = new InputFile(file.storage(), new Path(file.file()), file.length(), null);
      parts.add(new Records(whole, name, 0, file.length() / encoding.bytes(), encoding));
    }
    return new Basis(parts, 0);
  }
}
