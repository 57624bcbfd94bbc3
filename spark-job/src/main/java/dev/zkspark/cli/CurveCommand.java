package dev.zkspark.cli;

import dev.zkspark.api.Curve;
import dev.zkspark.api.PointEncoding;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.table.CurveChoice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works on either curve. */
abstract class CurveCommand extends JobCommand {
  @Option(
      names = "--curve",
      paramLabel = "bls12-381|bn254",
      converter = Converters.Curves.class,
      description = "Default: the curve that the inputs name, and else bls12-381.")
  private @Nullable Curve curve;

  @Override
  final ZkSpark zkSpark() {
    return curve == null ? super.zkSpark() : super.zkSpark().withCurve(curve);
  }

  /** The curve that the option names, for checks before Spark starts. */
  final Optional<dev.zkspark.curve.Curve> namedCurve() {
    return Optional.ofNullable(curve).map(named -> dev.zkspark.curve.Curve.valueOf(named.name()));
  }

  /** The curve of a command that has no inputs. */
  final dev.zkspark.curve.Curve curve() {
    return namedCurve().orElse(CurveChoice.OPEN.curve());
  }

  /** Refuses an encoding of another curve than the option names. */
  final void requireOnCurve(@Nullable PointEncoding encoding) {
    if (encoding != null) {
      namedCurve().ifPresent(dev.zkspark.table.PointEncoding.valueOf(encoding.name())::on);
    }
  }
}
