package dev.zkspark.cuda;

import org.jspecify.annotations.Nullable;

/**
 * What the vectors of one session share.
 *
 * @param scatterer holds rows that must reach the input vector before any step
 * @param msm null unless the session has both scalars and points
 * @param chunkRows how many weights a weighted sum computes at once
 */
record VectorTools(
    Workspace workspace,
    Factors factors,
    PowerTable pointRoots,
    ScalarTransformer scalarTransformer,
    Scatterer scatterer,
    @Nullable VectorMsm msm,
    int chunkRows) {}
