package dev.zkspark.compute;

import java.io.Serializable;

/**
 * What an {@link MsmSession} computes.
 *
 * @param reduceScalars whether a scalar of r or more is reduced, rather than refused
 * @param expectedRows sizes the buffers; submitting more or fewer rows is no error
 */
public record MsmSpec(PointSpec points, boolean reduceScalars, Windows windows, long expectedRows)
    implements Serializable {}
