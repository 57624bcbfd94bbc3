package dev.zkspark.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;

/**
 * Values as byte arrays, for their way through Spark. The application chooses Spark's serializer,
 * and Kryo cannot read records.
 */
public final class Packed {
  private Packed() {}

  public static byte[] pack(Serializable value) {
    return SerializationUtils.serialize(value);
  }

  /** Not {@code SerializationUtils.deserialize}, whose class loader cannot see this jar. */
  public static Object unpack(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("the driver and an executor run different jars", e);
    }
  }
}
