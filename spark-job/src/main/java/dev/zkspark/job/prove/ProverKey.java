package dev.zkspark.job.prove;

import dev.zkspark.curve.Curve;
import dev.zkspark.formats.Coefficients;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Zkey;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.protocol.Groth16Prover;
import dev.zkspark.protocol.Groth16Quotient;
import java.io.Serializable;
import java.util.List;

/** What tasks need of a proving key: its checked single points, and where the rest lies. */
record ProverKey(
    Groth16Prover prover, List<Records> lists, Coefficients coefficients, Groth16Quotient quotient)
    implements Serializable {
  /** A variable's number must fit a matrix's column. */
  private static final long MAX_VARIABLES = Integer.MAX_VALUE;

  static ProverKey of(Zkey zkey) {
    InputFile file = zkey.container().file();
    int logSize = Long.numberOfTrailingZeros(zkey.domain());
    if (Long.bitCount(zkey.domain()) != 1 || logSize > zkey.curve().scalars().maxLogSize()) {
      throw file.refusal(
          "the file is damaged: %s has no domain of size %s"
              .formatted(zkey.curve(), zkey.domain()));
    }
    if (zkey.variables() > MAX_VARIABLES) {
      throw file.refusal(
          "the key has %s variables, but the limit is %s"
              .formatted(zkey.variables(), MAX_VARIABLES));
    }
    return new ProverKey(
        new Groth16Prover(zkey.verifyingKey(), zkey.point("beta_g1"), zkey.point("delta_g1")),
        zkey.lists(),
        Coefficients.of(zkey),
        new Groth16Quotient(zkey.curve(), logSize));
  }

  InputFile file() {
    return coefficients.file();
  }

  Curve curve() {
    return quotient.curve();
  }

  Records list(PointList list) {
    return lists.get(list.ordinal());
  }

  long variables() {
    return coefficients.variables();
  }

  long publics() {
    return list(PointList.IC).count() - 1;
  }

  long domain() {
    return coefficients.rows();
  }

  /** The position of the scalar that multiplies a list's first point: L skips the public ones. */
  long firstScalar(PointList list) {
    return list == PointList.L ? publics() + 1 : 0;
  }
}
