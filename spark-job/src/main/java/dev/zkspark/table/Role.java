package dev.zkspark.table;

/** What a job reads a column for. */
public enum Role {
  POINT("--point-column"),
  SCALAR("--scalar-column"),
  INDEX("--index-column"),
  KEY("--by");

  private final String option;

  Role(String option) {
    this.option = option;
  }

  /** The option that names the column. */
  public String option() {
    return option;
  }
}
