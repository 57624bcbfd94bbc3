package dev.zkspark.cli;

import dev.zkspark.api.Curve;
import dev.zkspark.api.Format;
import dev.zkspark.api.Order;
import dev.zkspark.api.PointEncoding;
import dev.zkspark.api.ScalarEncoding;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.network.util.JavaUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the option values whose spelling is not that of a Java type. */
final class Converters {
  private Converters() {}

  /** As Spark writes sizes, but never without a unit: Spark's own default varies by setting. */
  static final class Size implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(?i)[1-9]\\d{0,8}[kmg]b?");

    @Override
    public Long convert(String text) {
      if (!SIZE.matcher(text).matches()) {
        throw expected("a whole number and a unit, such as 512m or 4g", text);
      }
      return JavaUtils.byteStringAsBytes(text);
    }
  }

  static final class Curves implements ITypeConverter<Curve> {
    @Override
    public Curve convert(String text) {
      try {
        return Curve.named(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  static final class Points implements ITypeConverter<PointEncoding> {
    static final String NAMES =
        "zcash (the default on bls12-381), gnark (on bn254), eip2537, montgomery, le or arkworks.";

    @Override
    public PointEncoding convert(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "zcash" -> PointEncoding.ZCASH;
        case "gnark" -> PointEncoding.GNARK;
        case "arkworks" -> PointEncoding.ARKWORKS;
        case "eip2537" -> PointEncoding.EIP2537;
        case "montgomery" -> PointEncoding.MONTGOMERY;
        case "le" -> PointEncoding.LITTLE_ENDIAN;
        default -> throw expected("zcash, gnark, eip2537, montgomery, le or arkworks", text);
      };
    }
  }

  static final class Scalars implements ITypeConverter<ScalarEncoding> {
    @Override
    public ScalarEncoding convert(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "be" -> ScalarEncoding.BIG_ENDIAN;
        case "le" -> ScalarEncoding.LITTLE_ENDIAN;
        case "montgomery" -> ScalarEncoding.MONTGOMERY;
        case "decimal" -> ScalarEncoding.DECIMAL;
        default -> throw expected("be, le, montgomery or decimal", text);
      };
    }
  }

  static final class Orders implements ITypeConverter<Order> {
    @Override
    public Order convert(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "natural" -> Order.NATURAL;
        case "bit-reversed" -> Order.BIT_REVERSED;
        default -> throw expected("natural or bit-reversed", text);
      };
    }
  }

  static final class FileFormat implements ITypeConverter<Format> {
    @Override
    public Format convert(String text) {
      List<String> names =
          Stream.of(Format.values()).map(format -> Report.label(format).replace('_', '-')).toList();
      int found = names.indexOf(text.toLowerCase(Locale.ROOT));
      if (found < 0) {
        throw expected("one of " + String.join(", ", names), text);
      }
      return Format.values()[found];
    }
  }

  static final class CeremonyFormat implements ITypeConverter<Format> {
    @Override
    public Format convert(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "ptau" -> Format.PTAU;
        case "powersoftau" -> Format.POWERSOFTAU;
        default -> throw expected("ptau or powersoftau", text);
      };
    }
  }

  static final class Shift implements ITypeConverter<BigInteger> {
    @Override
    public BigInteger convert(String text) {
      if (text.matches("0[xX]\\p{XDigit}+")) {
        return new BigInteger(text.substring(2), 16);
      }
      if (!text.matches("\\d+")) {
        throw expected("decimal digits, or 0x and hex digits", text);
      }
      return new BigInteger(text);
    }
  }

  private static TypeConversionException expected(String wanted, String text) {
    return new TypeConversionException("expected " + wanted + ", but was '" + text + "'");
  }
}
