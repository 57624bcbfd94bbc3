/** The back end for NVIDIA cards, over JCuda's driver API. No other package imports JCuda. */
@NullMarked
package dev.zkspark.cuda;

import org.jspecify.annotations.NullMarked;
