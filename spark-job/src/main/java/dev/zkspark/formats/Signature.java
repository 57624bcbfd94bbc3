package dev.zkspark.formats;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** File types known by their first bytes, so that an error can say what a wrong file really is. */
public enum Signature {
  PTAU("ptau", "a snarkjs .ptau file", "its format is ptau"),
  ZKEY("zkey", "a snarkjs .zkey file", "its format is zkey"),
  WTNS("wtns", "a snarkjs .wtns file", "its format is wtns"),
  R1CS("r1cs", "a circom .r1cs file", "it holds no points; give the .zkey made from it"),
  PARQUET("PAR1", "a Parquet file", "jobs read it as it is"),
  COMPRESSED(
      "\\x1f\\x8b\\x08|PK\\x03\\x04|\\x28\\xb5\\x2f\\xfd|\\xfd7zXZ",
      "a compressed archive",
      "unpack it first"),
  GIT_LFS("version https://git-lfs", "a Git LFS pointer", "run git lfs pull"),
  UTF_16("(\\xff\\xfe|\\xfe\\xff\\x00)([\\s!-~]\\x00){8}", "UTF-16 text", "save it as UTF-8"),
  TEXT(
      "(\\xef\\xbb\\xbf)?[\\s!-~]{32,}$",
      "a text file",
      "the formats for text are hex and trusted-setup");

  private static final int START_BYTES = 64;

  private final Pattern start;
  private final String description;
  private final String hint;

  Signature(String start, String description, String hint) {
    this.start = Pattern.compile(start);
    this.description = description;
    this.hint = hint;
  }

  /** Refuses a file of any known type except text. {@code wanted} describes the right file. */
  public static void requireText(InputFile file, String wanted) {
    refuseOthers(file, wanted, TEXT);
  }

  /** Refuses a file that is not of this kind. */
  void require(InputFile file) {
    if (refuseOthersAdvising(file, description, origin(), this).isEmpty()) {
      throw file.length() == 0
          ? file.refusal("the file is empty")
          : file.refusal("this is not " + description, origin());
    }
  }

  /** Where a user gets a file of this kind. */
  private String origin() {
    return switch (this) {
      case PTAU -> "take one from a public ceremony, or start one with ceremony new";
      case ZKEY -> "groth16 setup makes one";
      case WTNS -> "snarkjs wtns calculate makes one from a circuit's inputs";
      case R1CS -> "circom writes one when it compiles a circuit";
      default -> throw new IllegalStateException(this + " is no format of circom or snarkjs");
    };
  }

  /**
   * Refuses a file that is of a known kind, unless that is one of {@code allowed}. The hint says
   * how to import the file that was given.
   *
   * @param wanted describes the right file, for the message
   */
  static Optional<Signature> refuseOthers(InputFile file, String wanted, Signature... allowed) {
    return refuseOthers(file, wanted, found -> found.hint, allowed);
  }

  /**
   * Refuses the same files, but with {@code origin} as the hint, which says where to get the right
   * one. An archive or a Git LFS pointer keeps its own hint, as it may hold the right file.
   */
  static Optional<Signature> refuseOthersAdvising(
      InputFile file, String wanted, String origin, Signature... allowed) {
    return refuseOthers(
        file,
        wanted,
        found -> found == COMPRESSED || found == GIT_LFS ? found.hint : origin,
        allowed);
  }

  private static Optional<Signature> refuseOthers(
      InputFile file, String wanted, Function<Signature, String> hint, Signature... allowed) {
    byte[] bytes = file.read(0, (int) Math.min(START_BYTES, file.length())).array();
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    Optional<Signature> found =
        Arrays.stream(values()).filter(kind -> kind.start.matcher(text).lookingAt()).findFirst();
    if (found.isPresent() && !List.of(allowed).contains(found.get())) {
      throw file.refusal(
          "this is " + found.get().description + ", not " + wanted, hint.apply(found.get()));
    }
    return found;
  }
}
