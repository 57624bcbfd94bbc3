/** Visits every executor, and tests its device. */
@NullMarked
package dev.zkspark.doctor;

import org.jspecify.annotations.NullMarked;
