package dev.zkspark.compute;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What an operator would ask about a back end's processor.
 *
 * @param uuid a GPU's, as nvidia-smi prints it
 * @param driver the newest CUDA that a GPU's driver supports
 * @param memoryBytes of the card, or the most that the heap may take
 */
public record DeviceReport(
    String name, @Nullable String uuid, @Nullable String driver, long memoryBytes, long freeBytes)
    implements Serializable {}
