/**
 * The command line: it turns options into calls, results into JSON and errors into exit statuses.
 */
@NullMarked
package dev.zkspark.cli;

import org.jspecify.annotations.NullMarked;
