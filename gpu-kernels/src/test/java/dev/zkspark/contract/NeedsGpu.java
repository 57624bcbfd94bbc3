package dev.zkspark.contract;

import dev.zkspark.cuda.CudaBackend;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a suite where there is no GPU, unless the run demands one: then its tests fail. */
final class NeedsGpu implements ExecutionCondition {
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return CudaBackend.whyUnavailable()
        .filter(reason -> !Boolean.getBoolean("zkspark.requireGpu"))
        .map(ConditionEvaluationResult::disabled)
        .orElse(ConditionEvaluationResult.enabled("there is a GPU, or must be"));
  }
}
