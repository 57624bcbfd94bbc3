package dev.zkspark.api;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewords a message for a caller of the API. Below this package an option has one name, its flag on
 * the command line; here that becomes the method that sets it.
 */
enum Advice {
  /** For a job that reads tables, each of which has its own encodings. */
  TABLES(
      "--((point|scalar|index)-(column|encoding)|overwrite|resume|curve|max-iterations-exp|scratch)"),

  /** For an import, whose options hold the encodings. */
  IMPORT("--overwrite|--curve");

  /** Flags, some with their value, that are not simply the name of a builder's method. */
  private static final Map<String, String> SPECIAL =
      Map.ofEntries(
          Map.entry("--by", "the key"),
          Map.entry("--out", "the output"),
          Map.entry("--r1cs", "withCircuit()"),
          Map.entry("--rejects", "the rejects table"),
          Map.entry("--check curve", "check(CURVE)"),
          Map.entry("--device cpu", "device(CPU)"),
          Map.entry("--index-column none", "withoutIndex()"),
          Map.entry("--index-column index", "withIndexColumn(\"index\")"));

  private static final Pattern SPARKS = Pattern.compile("--(packages|(driver|executor)-.*)");

  private static final Pattern FLAG =
      Pattern.compile(
          "(?<![^ (])(--[a-z][a-z0-9-]*)(?: (curve|cpu|none|index|g[12]|decimal|zcash|gnark|eip2537|montgomery|le|arkworks|bls12-381|bn254|\\d+))?(?![^ ,;:)])");

  /** Matches the flags whose method starts with "with". */
  private final String withers;

  Advice(String withers) {
    this.withers = withers;
  }

  /**
   * The message of an internal refusal. The names of a bad input's file and column stay as they
   * are.
   */
  String reword(Throwable refusal) {
    if (refusal instanceof BadInputException e) {
      BadInput bad = e.problem();
      String hint = bad.hint() == null ? null : reword(bad.hint());
      return new BadInput(bad.file(), bad.row(), bad.column(), reword(bad.cause()), hint).message();
    }
    return reword(String.valueOf(refusal.getMessage()));
  }

  String reword(String text) {
    return FLAG.matcher(text).replaceAll(flag -> Matcher.quoteReplacement(method(flag)));
  }

  private String method(MatchResult match) {
    String flag = match.group(1);
    if (SPECIAL.containsKey(match.group())) {
      return SPECIAL.get(match.group());
    }
    if (SPECIAL.containsKey(flag) || SPARKS.matcher(flag).matches()) {
      return match.group().replace(flag, SPECIAL.getOrDefault(flag, flag));
    }
    String words = flag.matches(withers) ? "with" + flag.substring(1) : flag.substring(2);
    String name = Pattern.compile("-(.)").matcher(words).replaceAll(dash -> upper(dash.group(1)));
    String value = match.group(2) == null ? "" : upper(match.group(2)).replace('-', '_');
    return name + "(" + (value.equals("LE") ? "LITTLE_ENDIAN" : value) + ")";
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }
}
