package dev.zkspark.cuda;

import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;

/** What differs between an array of scalars and one of points, on the card. */
interface Elements {
  /** Queues the transform, which leaves its result in the array. */
  void transform(Transform transform);

  /** See {@link FftSession#combination}. */
  Point combination(int rows, Weights weights);
}
