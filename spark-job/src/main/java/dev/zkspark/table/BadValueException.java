package dev.zkspark.table;

import org.jspecify.annotations.Nullable;

/** A decoder refuses its current value. The {@link ColumnReader} that called it knows the row. */
final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;
  private final @Nullable String hint;

  BadValueException(String reason, @Nullable String hint) {
    super(reason);
    this.reason = reason;
    this.hint = hint;
  }

  BadInputException at(Origin origin) {
    return new BadInputException(BadInput.at(origin, reason).withHint(hint));
  }
}
