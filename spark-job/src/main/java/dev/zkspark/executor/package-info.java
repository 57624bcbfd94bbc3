/**
 * Where tasks compute: the cluster as the driver sees it, and the back end of each executor. Only
 * this package names an implementation of the back end.
 */
@NullMarked
package dev.zkspark.executor;

import org.jspecify.annotations.NullMarked;
