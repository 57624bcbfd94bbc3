package dev.zkspark.fft;

import dev.zkspark.curve.Group;
import dev.zkspark.table.KeyColumn;
import dev.zkspark.table.output.PartFiles;
import dev.zkspark.table.output.VectorWriter;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where tasks write.
 *
 * @param group null for scalars
 * @param key null if the input is one vector
 */
record Destination(PartFiles parts, @Nullable Group group, @Nullable KeyColumn key)
    implements Serializable {
  VectorWriter open(int number) {
    return parts.vectors(number, group, key);
  }
}
