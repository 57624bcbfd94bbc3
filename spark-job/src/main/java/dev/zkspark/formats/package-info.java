/** Other tools' files: what their headers say, and the jobs that turn them into tables and back. */
@NullMarked
package dev.zkspark.formats;

import org.jspecify.annotations.NullMarked;
