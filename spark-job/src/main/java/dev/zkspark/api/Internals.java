package dev.zkspark.api;

import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.NotVerifiedException;
import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.spark.WrongOutputException;
import dev.zkspark.spark.WrongUsageException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Translates between this package's types, which never change, and the internal ones, which may.
 */
final class Internals {
  private Internals() {}

  static <T> T translatingErrors(Supplier<T> call) {
    return translatingErrors(Advice.TABLES, call);
  }

  static <T> T translatingErrors(Advice advice, Supplier<T> call) {
    try {
      return call.get();
    } catch (NotVerifiedException e) {
      throw new VerificationException(e, advice);
    } catch (BadInputException e) {
      throw new InvalidInputException(e, advice);
    } catch (OutputRefusedException e) {
      throw new InvalidOutputException(e, advice);
    } catch (DeviceUnusableException e) {
      throw new UnusableClusterException(e, advice);
    } catch (WrongUsageException e) {
      throw new IllegalArgumentException(advice.reword(e), e);
    } catch (Exception e) {
      // Spark wraps a task's exception in a checked one that it does not declare.
      Throwable wrong = ExceptionUtils.throwableOfType(e, WrongOutputException.class);
      if (wrong == null) {
        throw e;
      }
      throw new WrongResultException(wrong);
    }
  }

  static dev.zkspark.curve.Curve of(Curve curve) {
    return dev.zkspark.curve.Curve.valueOf(curve.name());
  }

  static dev.zkspark.curve.Group of(Group group, Curve curve) {
    return group == Group.G1 ? of(curve).g1() : of(curve).g2();
  }

  /** Null stands for the curve's default. Refuses an encoding of another curve. */
  static dev.zkspark.table.PointEncoding of(@Nullable PointEncoding encoding, Curve curve) {
    return encoding == null
        ? dev.zkspark.table.PointEncoding.standard(of(curve))
        : of(encoding).on(of(curve));
  }

  static dev.zkspark.table.PointEncoding of(PointEncoding encoding) {
    return dev.zkspark.table.PointEncoding.valueOf(encoding.name());
  }

  static dev.zkspark.table.ScalarEncoding of(ScalarEncoding encoding) {
    return switch (encoding) {
      case BIG_ENDIAN -> dev.zkspark.table.ScalarEncoding.BE;
      case LITTLE_ENDIAN -> dev.zkspark.table.ScalarEncoding.LE;
      case MONTGOMERY -> dev.zkspark.table.ScalarEncoding.MONTGOMERY;
      case DECIMAL -> dev.zkspark.table.ScalarEncoding.DECIMAL;
    };
  }

  static dev.zkspark.compute.Order of(Order order) {
    return switch (order) {
      case NATURAL -> dev.zkspark.compute.Order.NATURAL;
      case BIT_REVERSED -> dev.zkspark.compute.Order.BIT_REVERSED;
    };
  }

  static Device toPublic(dev.zkspark.compute.Device device) {
    return switch (device) {
      case CPU -> Device.CPU;
      case GPU -> Device.GPU;
    };
  }

  static Curve toPublic(dev.zkspark.curve.Curve curve) {
    return Curve.valueOf(curve.name());
  }
}
