package dev.zkspark.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.FailableFunction;

/**
 * Streams any of snarkjs's three JSON files into a {@link SnarkjsDocument}. Fields come in any
 * order. Unknown ones are skipped, so memory grows only with the number of signals.
 */
final class SnarkjsParser {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_CHARACTERS = 1000;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(MAX_CHARACTERS)
                  .maxNumberLength(MAX_CHARACTERS)
                  .build())
          .build();

  /** snarkjs writes decimal, and also reads hexadecimal. */
  private static final Pattern NUMBER = Pattern.compile("([0-9]+)|0x(\\p{XDigit}+)");

  private final String name;
  private final JsonParser json;

  private SnarkjsParser(String name, JsonParser json) {
    this.name = name;
    this.json = json;
  }

  /** Reads and closes {@code content}, which messages call {@code name}. */
  static SnarkjsDocument parse(String name, InputStream content) {
    try (content;
        JsonParser json = JSON.createParser(content)) {
      return new SnarkjsParser(name, json).document();
    } catch (CharConversionException e) {
      throw new BadInputException(BadInput.inFile(name, "it is not text"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Jackson's own messages name its settings, and quote the input. */
  private SnarkjsDocument document() throws IOException {
    try {
      JsonToken first = json.nextToken();
      if (first == null) {
        throw new BadInputException(BadInput.inFile(name, "it is empty"));
      }
      require(first.isStructStart(), "the JSON is neither an object nor a list");
      SnarkjsDocument document = first == JsonToken.START_ARRAY ? signals() : object();
      require(json.nextToken() == null, "more follows the end of the JSON");
      return document;
    } catch (StreamConstraintsException e) {
      throw refusal(
          "the JSON nests deeper than %s levels, or has a value of more than %s characters"
              .formatted(MAX_DEPTH, MAX_CHARACTERS));
    } catch (JsonEOFException e) {
      throw refusal("the JSON ends early");
    } catch (JsonProcessingException e) {
      throw refusal("the JSON is malformed");
    }
  }

  private SnarkjsDocument signals() throws IOException {
    List<BigInteger> signals =
        list(
            VerificationKey.MAX_SIGNALS,
            VerificationKey.TOO_MANY_SIGNALS,
            place -> number("signal " + place));
    return new SnarkjsDocument(name, Map.of(), Map.of(), List.of(), signals);
  }

  private SnarkjsDocument object() throws IOException {
    Map<String, String> labels = new HashMap<>();
    Map<String, List<BigInteger>> points = new HashMap<>();
    List<List<BigInteger>> ic = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      json.nextToken();
      switch (field) {
        case "protocol", "curve" -> {
          require(json.hasToken(JsonToken.VALUE_STRING), field + " is not a string");
          labels.put(field, json.getText());
        }
        case "nPublic" -> labels.put(field, number(field).toString());
        case "pi_a", "pi_c", "vk_alpha_1" -> points.put(field, point(field, 1));
        case "pi_b", "vk_beta_2", "vk_gamma_2", "vk_delta_2" -> points.put(field, point(field, 2));
        case "IC" -> {
          require(json.hasToken(JsonToken.START_ARRAY), "IC is not a list");
          ic.addAll(
              list(
                  VerificationKey.MAX_SIGNALS + 1,
                  VerificationKey.TOO_MANY_SIGNALS,
                  place -> point("IC[" + place + "]", 1)));
        }
        default -> {
          json.skipChildren();
          continue;
        }
      }
      require(seen.add(field), field + " is given twice");
    }
    return new SnarkjsDocument(name, labels, points, ic, null);
  }

  /** The numbers of x, y and perhaps z, each coordinate having {@code degree} of them. */
  private List<BigInteger> point(String what, int degree) throws IOException {
    String misshapen =
        what + " is not a list of x, y and z" + (degree == 1 ? "" : ", each a list of two numbers");
    String coordinate = "a coordinate of " + what;
    List<List<BigInteger>> coordinates =
        list(
            3,
            misshapen,
            place ->
                degree == 1
                    ? List.of(number(coordinate))
                    : list(degree, misshapen, half -> number(coordinate)));
    require(
        coordinates.size() >= 2 && coordinates.stream().allMatch(each -> each.size() == degree),
        misshapen);
    return coordinates.stream().flatMap(List::stream).toList();
  }

  private <T> List<T> list(
      int most, String otherwise, FailableFunction<Integer, T, IOException> element)
      throws IOException {
    require(json.hasToken(JsonToken.START_ARRAY), otherwise);
    List<T> elements = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      require(elements.size() < most, otherwise);
      elements.add(element.apply(elements.size()));
    }
    return elements;
  }

  private BigInteger number(String what) throws IOException {
    Matcher digits = NUMBER.matcher(json.getText());
    require(digits.matches(), what + " is not a whole number in decimal, or in hex after 0x");
    return digits.group(1) == null
        ? new BigInteger(digits.group(2), 16)
        : new BigInteger(digits.group(1));
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw refusal(otherwise);
    }
  }

  private BadInputException refusal(String cause) {
    JsonLocation at = json.currentLocation();
    return new BadInputException(
        BadInput.inFile(
            name, "line %s, column %s: %s".formatted(at.getLineNr(), at.getColumnNr(), cause)));
  }
}
