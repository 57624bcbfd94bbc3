/**
 * The Java interface for Spark applications, starting from {@link dev.zkspark.api.ZkSpark}. It is
 * the only package that stays compatible from release to release.
 */
@NullMarked
package dev.zkspark.api;

import org.jspecify.annotations.NullMarked;
