package dev.zkspark.formats.setup;

import static dev.zkspark.formats.setup.SetupList.G1_LAGRANGE;
import static dev.zkspark.formats.setup.SetupList.G1_MONOMIAL;
import static dev.zkspark.formats.setup.SetupList.G2_MONOMIAL;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.zkspark.curve.Group;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a setup in JSON: the consensus specification's, kzg-wasm's, or the KZG ceremony's. */
final class JsonSetup {
  // Each list has the JSON keys that these sources use for one thing. The first key found wins.
  private static final List<String> LAGRANGE = List.of(G1_LAGRANGE, "setup_G1_lagrange");
  private static final List<String> POWERS = List.of(G1_MONOMIAL, "setup_G1", "G1Powers");
  private static final List<String> EITHER_BASIS = List.of("g1");
  private static final List<String> G2 = List.of(G2_MONOMIAL, "setup_G2", "G2Powers", "g2");
  private static final List<String> G1_COUNT = List.of("numG1Powers", "n1");
  private static final List<String> G2_COUNT = List.of("numG2Powers", "n2");
  private static final List<String> LISTS = List.of("powersOfTau");
  private static final List<String> SETUPS = List.of("transcripts", "contributions");

  private static final Set<String> KEYS =
      Stream.of(LAGRANGE, POWERS, EITHER_BASIS, G2, G1_COUNT, G2_COUNT, LISTS, SETUPS)
          .flatMap(List::stream)
          .collect(Collectors.toUnmodifiableSet());

  /** The least that a value is charged to {@link #room}, so short ones cannot fill the heap. */
  private static final int LEAST_VALUE_BYTES = 96;

  private final String file;
  private long room = SetupParser.MAX_BYTES;

  private JsonSetup(String file) {
    this.file = file;
  }

  /**
   * Reads the object with which {@code text} starts.
   *
   * @param alone whether nothing may follow the object
   */
  static TrustedSetup read(String file, Reader text, boolean alone) throws IOException {
    JsonSetup reader = new JsonSetup(file);
    return reader.setup(reader.choose(reader.parse(text, alone)));
  }

  private JsonNode parse(Reader text, boolean alone) throws IOException {
    try (JsonParser parser =
        new JsonFactory()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .createParser(text)) {
      parser.nextToken();
      JsonNode root = keep(parser);
      if (alone && parser.nextToken() != null) {
        throw refusal("the JSON is malformed: more follows its object");
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place = at == null ? "" : "line " + at.getLineNr() + ": ";
      throw refusal(place + "the JSON is malformed: " + e.getOriginalMessage());
    }
  }

  /** Reads the current value and drops unknown keys, since a transcript's witnesses are huge. */
  private JsonNode keep(JsonParser parser) throws IOException {
    room -= Math.max(LEAST_VALUE_BYTES, parser.getTextLength());
    if (room < 0) {
      throw refusal(
          "its lists are larger than %s MiB, which no KZG setup's are"
              .formatted(SetupParser.MAX_BYTES >> 20));
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(keep(parser));
      }
      return array;
    }
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        if (KEYS.contains(key)) {
          object.set(key, keep(parser));
        } else {
          parser.skipChildren();
        }
      }
      return object;
    }
    return TextNode.valueOf(parser.getText());
  }

  /** Picks one setup of several. The KZG ceremony made four; Ethereum's has 4,096 points. */
  private JsonNode choose(JsonNode root) {
    Optional<JsonNode> several = find(root, SETUPS).filter(JsonNode::isArray);
    if (several.isEmpty() || find(root, G2).isPresent()) {
      return root;
    }
    List<JsonNode> setups = new ArrayList<>();
    several.get().forEach(setups::add);
    List<Integer> sizes =
        setups.stream()
            .map(each -> find(lists(each), POWERS).map(JsonNode::size).orElse(0))
            .toList();
    int place = setups.size() == 1 ? 0 : sizes.indexOf(TrustedSetup.ETHEREUM_G1_POINTS);
    if (place < 0 || sizes.lastIndexOf(sizes.get(place)) != place) {
      throw refusal(
          "it holds setups of %s points in G1, and not exactly one of %s; save the one that you want as a file of its own"
              .formatted(sizes, TrustedSetup.ETHEREUM_G1_POINTS));
    }
    return setups.get(place);
  }

  private TrustedSetup setup(JsonNode node) {
    JsonNode lists = lists(node);
    SetupList lagrange = list(lists, LAGRANGE, Blobs.CURVE.g1());
    SetupList powers = list(lists, POWERS, Blobs.CURVE.g1());
    SetupList either =
        lagrange == null && powers == null ? list(lists, EITHER_BASIS, Blobs.CURVE.g1()) : null;
    SetupList g2 = list(lists, G2, Blobs.CURVE.g2());
    if (lagrange == null && powers == null && either == null) {
      throw refusal("the JSON has no key " + G1_LAGRANGE + " or " + G1_MONOMIAL);
    }
    if (g2 == null) {
      throw refusal("the JSON has no key " + G2_MONOMIAL);
    }
    TrustedSetup setup =
        either == null
            ? new TrustedSetup(file, lagrange, g2, powers)
            : TrustedSetup.ofEitherBasis(file, either, g2);
    requireCount(node, G1_COUNT, setup.g1());
    requireCount(node, G2_COUNT, g2);
    return setup;
  }

  /** Reads a list, which is an array of hex points or one string that holds them all. */
  private @Nullable SetupList list(JsonNode node, List<String> keys, Group group) {
    JsonNode list = find(node, keys).orElse(null);
    if (list == null) {
      return null;
    }
    HexList points = new HexList(file, keys.get(0), group);
    if (list.isObject()) {
      throw refusal(keys.get(0) + " is no JSON array or string");
    }
    HexList.WORD.matcher(list.asText()).results().forEach(word -> points.addAll(word.group()));
    list.forEach(point -> points.add(point.asText().strip(), points.nextPlace()));
    return points.toList();
  }

  private void requireCount(JsonNode node, List<String> keys, SetupList list) {
    for (String key : keys) {
      if (node.has(key) && node.get(key).asLong() != list.size()) {
        throw refusal(
            "%s is %.20s, but %s has %s points"
                .formatted(key, node.get(key).asText(), list.name(), list.size()));
      }
    }
  }

  private static JsonNode lists(JsonNode setup) {
    return find(setup, LISTS).orElse(setup);
  }

  private static Optional<JsonNode> find(JsonNode node, List<String> keys) {
    return keys.stream().map(node::get).filter(Objects::nonNull).findFirst();
  }

  private BadInputException refusal(String cause) {
    return TrustedSetup.refusal(file, cause);
  }
}
