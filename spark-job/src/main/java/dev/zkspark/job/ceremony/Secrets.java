package dev.zkspark.job.ceremony;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Sampler;
import dev.zkspark.protocol.SecretProof;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A contribution's secrets, with their proofs. They are drawn where they are used, and this class
 * is not {@link Serializable}, so no task's closure or result can hold them.
 */
final class Secrets implements AutoCloseable {
  private final List<Fr> values = new ArrayList<>();
  private final List<SecretProof> proofs = new ArrayList<>();

  /** The hash that ties the proof of secret number {@code secret} to the ceremony so far. */
  interface Transcript extends Serializable {
    byte[] of(int secret, Point s, Point sx);
  }

  /**
   * How to draw secrets. All of it is public.
   *
   * @param seed a beacon's; null for fresh secrets
   */
  @SuppressWarnings("ArrayRecordComponent") // Recipes are never compared.
  record Recipe(Curve curve, int count, Transcript transcript, byte @Nullable [] seed)
      implements Serializable {
    /** The proofs of a beacon's secrets. */
    List<SecretProof> proofs() {
      try (Secrets secrets = new Secrets(this)) {
        return secrets.proofs();
      }
    }
  }

  /** What a list can be multiplied by. */
  enum Factor {
    ONE,
    TAU,
    ALPHA,
    BETA,
    DELTA,
    DELTA_INVERSE
  }

  /** Draws all the scalars, and then the points of their proofs, in snarkjs's order. */
  Secrets(Recipe recipe) {
    byte[] seed = recipe.seed();
    Sampler sampler = seed == null ? Sampler.fresh() : Sampler.seeded(seed);
    while (values.size() < recipe.count()) {
      values.add(sampler.scalar(recipe.curve().scalars()));
    }
    for (Fr value : values) {
      int secret = proofs.size();
      proofs.add(
          SecretProof.of(
              recipe.curve(), value, sampler, (s, sx) -> recipe.transcript().of(secret, s, sx)));
    }
  }

  List<SecretProof> proofs() {
    return List.copyOf(proofs);
  }

  /** A factor, which is wiped with the rest. */
  Fr value(Factor factor) {
    return switch (factor) {
      case ONE -> values.get(0).field().one();
      case TAU, DELTA -> values.get(0);
      case ALPHA -> values.get(1);
      case BETA -> values.get(2);
      case DELTA_INVERSE -> {
        values.add(values.get(0).inverse());
        yield values.get(values.size() - 1);
      }
    };
  }

  @Override
  public void close() {
    values.forEach(Fr::wipe);
  }
}
