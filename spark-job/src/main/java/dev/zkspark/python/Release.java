package dev.zkspark.python;

import java.util.ResourceBundle;

/** Which release this jar is. A manifest would not say, once the classes are in another jar. */
public final class Release {
  private Release() {}

  /** The version that Maven built. */
  public static String version() {
    return ResourceBundle.getBundle("dev.zkspark.python.release").getString("version");
  }
}
