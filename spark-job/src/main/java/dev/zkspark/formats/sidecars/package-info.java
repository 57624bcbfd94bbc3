/** The files in which consensus clients and archivers save blobs and data columns. */
@NullMarked
package dev.zkspark.formats.sidecars;

import org.jspecify.annotations.NullMarked;
