package dev.zkspark.cuda;

import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the vectors of one session share.
 *
 * @param scatterer holds rows that must reach the input vector before any step
 * @param msm null unless the session has both scalars and points
 * @param singleMsms for each group that the spec declared
 * @param chunkRows how many weights a weighted sum computes at once
 */
record VectorTools(
    Workspace workspace,
    VectorSpec spec,
    Factors factors,
    PowerTable pointRoots,
    ScalarTransformer scalarTransformer,
    Scatterer scatterer,
    @Nullable VectorMsm msm,
    Map<Group, SingleMsm> singleMsms,
    int chunkRows) {}
