package dev.zkspark.spark;

/** An input cannot be used, and trying again would not help. */
public sealed class BadInputException extends RuntimeException permits NotVerifiedException {
  private static final long serialVersionUID = 1L;

  private final BadInput problem;

  public BadInputException(BadInput problem) {
    super(problem.message());
    this.problem = problem;
  }

  /** What is wrong, and where. */
  public BadInput problem() {
    return problem;
  }
}
