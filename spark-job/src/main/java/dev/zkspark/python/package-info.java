/** What the Python package needs in the JVM, besides the API. */
@NullMarked
package dev.zkspark.python;

import org.jspecify.annotations.NullMarked;
