package dev.zkspark.table.output;

import dev.zkspark.curve.Group;
import dev.zkspark.table.KeyColumn;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a result: any key, perhaps an index, and then a point or a scalar.
 *
 * @param indexed false if each key has one point
 * @param group null for scalars
 */
public record Shape(@Nullable KeyColumn key, boolean indexed, @Nullable Group group)
    implements Serializable {}
