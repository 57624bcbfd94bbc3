package dev.zkspark.formats.sidecars;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.zkspark.formats.SavedText;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.storage.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON of sidecars or blobs: alone, in lists, or in a wrapper. The beacon API's wrapper
 * has them under {@code data}, and base/blob-archiver's has that under {@code blob_sidecars}.
 */
final class JsonSidecars implements SidecarSource {
  private static final Set<String> WRAPPER_KEYS = Set.of("data", "blob_sidecars");

  private static final int FIRST_HTTP_ERROR = 400;

  /** Neither a long string nor a great many keys can fill the heap. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(4 * Blobs.BYTES).build())
          .build();

  private final JsonParser parser;

  JsonSidecars(InputStream content) throws IOException {
    parser = FACTORY.createParser(SavedText.open(content));
  }

  @Override
  public @Nullable Sidecar next() throws IOException {
    try {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        Sidecar found = entry(token);
        if (found != null) {
          return found;
        }
      }
      return null;
    } catch (StreamConstraintsException e) {
      throw refusal("a value is too long, or nested too deeply");
    } catch (JsonProcessingException e) {
      // Jackson has no one exception for the end of the input.
      String cause = e.getOriginalMessage();
      throw refusal(
          cause.startsWith("Unexpected end-of-input")
              ? "the JSON ends too soon"
              : "the JSON is malformed: " + cause);
    }
  }

  /** The entry that starts at {@code token}, or null if that is part of a list or a wrapper. */
  private @Nullable Sidecar entry(JsonToken token) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      return object();
    }
    if (token == JsonToken.FIELD_NAME) {
      String key = parser.getText();
      if (!WRAPPER_KEYS.contains(key)) {
        parser.nextToken();
        requireNoError(key);
        parser.skipChildren();
      }
    } else if (token == JsonToken.VALUE_STRING) {
      return Sidecar.Blob.bare(bytes(Blobs.BYTES));
    } else if (token.isScalarValue()) {
      // Go writes an empty list as null.
      require(
          token == JsonToken.VALUE_NULL && parser.getParsingContext().inObject(),
          "is no sidecar or blob");
    }
    return null;
  }

  /** Reads a sidecar. For a wrapper it returns null, and stops before the content. */
  private @Nullable Sidecar object() throws IOException {
    Fields fields = new Fields();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (WRAPPER_KEYS.contains(key) && fields.blob == null && fields.cells == null) {
        return null;
      }
      fields.read(key);
    }
    return fields.toSidecar();
  }

  /** The known fields of one sidecar and of its header, whose keys are all different. */
  private final class Fields {
    private final Map<String, Long> numbers = new HashMap<>();
    private final Map<String, ByteBuffer> values = new HashMap<>();
    private @Nullable ByteBuffer blob;
    private @Nullable List<ByteBuffer> cells;
    private @Nullable List<ByteBuffer> proofs;
    private @Nullable List<ByteBuffer> commitments;

    void read(String key) throws IOException {
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        return;
      }
      requireNoError(key);
      switch (key) {
        case "index", "slot", "proposer_index" -> once(numbers.put(key, number()));
        case "kzg_commitment", "kzg_proof" -> once(values.put(key, bytes(Blobs.POINT_BYTES)));
        case "beacon_block_root", "parent_root", "state_root", "body_root" ->
            once(values.put(key, bytes(BlockHeader.ROOT_BYTES)));
        case "blob" -> {
          once(blob);
          blob = bytes(Blobs.BYTES);
        }
        case "column" -> cells = list(cells, Blobs.CELL_BYTES);
        case "kzg_proofs" -> proofs = list(proofs, Blobs.POINT_BYTES);
        case "kzg_commitments" -> commitments = list(commitments, Blobs.POINT_BYTES);
        case "signed_block_header" -> {
          require(parser.hasToken(JsonToken.START_OBJECT), "is no object");
          readObject();
        }
        // An error's message is text.
        case "message" -> readObject();
        default -> parser.skipChildren();
      }
    }

    private void readObject() throws IOException {
      if (!parser.hasToken(JsonToken.START_OBJECT)) {
        parser.skipChildren();
        return;
      }
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        read(key);
      }
    }

    Sidecar toSidecar() {
      if (blob != null && cells == null) {
        return new Sidecar.Blob(
            numbers.get("slot"),
            numbers.get("index"),
            blob,
            values.get("kzg_commitment"),
            values.get("kzg_proof"));
      }
      if (cells != null && blob == null) {
        return new Sidecar.Column(
            get(numbers, "slot"),
            values.containsKey("beacon_block_root") ? get(values, "beacon_block_root") : root(),
            get(numbers, "index"),
            cells,
            Objects.requireNonNullElse(proofs, List.of()),
            commitments);
      }
      throw refusal("an object needs just one of the keys blob, column, data and blob_sidecars");
    }

    private ByteBuffer root() {
      return new BlockHeader(
              get(numbers, "slot"),
              get(numbers, "proposer_index"),
              get(values, "parent_root"),
              get(values, "state_root"),
              get(values, "body_root"))
          .root();
    }

    private <T> T get(Map<String, T> fields, String key) {
      T value = fields.get(key);
      if (value == null) {
        throw refusal("a data column has no " + key);
      }
      return value;
    }
  }

  /**
   * An error of the beacon API has an HTTP status as its code. The parser is at the key's value.
   */
  private void requireNoError(String key) throws IOException {
    if (key.equals("code") && parser.currentToken().isNumeric() && number() >= FIRST_HTTP_ERROR) {
      throw new UnreadableException("it is a beacon node's error " + number());
    }
  }

  private void once(@Nullable Object earlier) {
    require(earlier == null, "is given twice");
  }

  private List<ByteBuffer> list(@Nullable Object earlier, int size) throws IOException {
    once(earlier);
    require(parser.hasToken(JsonToken.START_ARRAY), "is no list");
    List<ByteBuffer> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      require(elements.size() < Sidecar.MOST_BLOBS, "is beyond the most blobs of a block");
      elements.add(bytes(size));
    }
    return elements;
  }

  /** The API writes a uint64 as a string, but other programs as a number. */
  private long number() throws IOException {
    try {
      return Long.parseUnsignedLong(parser.getText().strip());
    } catch (NumberFormatException e) {
      throw wrong("is no whole number below 2^64");
    }
  }

  private ByteBuffer bytes(int size) throws IOException {
    require(parser.hasToken(JsonToken.VALUE_STRING), "is not hex text");
    String text = parser.getText().strip();
    int start = text.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
    if (text.length() - start != 2 * size) {
      throw wrong("has %s hex digits, but needs %s".formatted(text.length() - start, 2 * size));
    }
    try {
      return ByteBuffer.wrap(HexFormat.of().parseHex(text, start, text.length()));
    } catch (IllegalArgumentException e) {
      throw wrong("is not hex text");
    }
  }

  private void require(boolean sound, String symptom) {
    if (!sound) {
      throw wrong(symptom);
    }
  }

  /** Blames the current value, by its path, since a node's reply is all one line. */
  private UnreadableException wrong(String symptom) {
    String path = parser.getParsingContext().pathAsPointer().toString();
    return refusal((path.isEmpty() ? "a value" : StringUtils.abbreviate(path, 80)) + " " + symptom);
  }

  private UnreadableException refusal(String cause) {
    return new UnreadableException("line " + parser.currentLocation().getLineNr() + ": " + cause);
  }
}
