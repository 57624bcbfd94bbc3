"""MSMs, FFTs, proofs and ceremonies on BLS12-381 and BN254, as Spark jobs on GPUs.

    spark = SparkSession.builder.config("spark.jars", zkspark.jar()).getOrCreate()
    zk = zkspark.ZkSpark(spark)
    zk.msm(terms, group="g1").hex

Only the names in this module are public. Importing it needs no PySpark, so that a shell can ask
for `jar()` before it runs spark-submit.
"""

from ._ceremony import Ceremony, CeremonyResult, Contribution, ContributionResult, PrepareResult
from ._errors import (
    InvalidInputError,
    InvalidOutputError,
    UnusableClusterError,
    VerificationError,
    WrongResultError,
    ZkSparkError,
)
from ._fft import FftResult
from ._formats import ExportResult, ImportResult
from ._groth16 import Groth16, SetupResult
from ._jar import jar
from ._kzg import KzgResult, KzgSetup
from ._msm import CachedBases, MsmResult
from ._proving import Proof, ProofsResult, ProvingKey
from ._results import FrameResult, JobStats, KeyedResult
from ._verifying import VerifyingKey
from ._version import __version__
from ._zkspark import ZkSpark

__all__ = [
    "CachedBases",
    "Ceremony",
    "CeremonyResult",
    "Contribution",
    "ContributionResult",
    "ExportResult",
    "FftResult",
    "FrameResult",
    "Groth16",
    "ImportResult",
    "InvalidInputError",
    "InvalidOutputError",
    "JobStats",
    "KeyedResult",
    "KzgResult",
    "KzgSetup",
    "MsmResult",
    "PrepareResult",
    "Proof",
    "ProofsResult",
    "ProvingKey",
    "SetupResult",
    "UnusableClusterError",
    "VerificationError",
    "VerifyingKey",
    "WrongResultError",
    "ZkSpark",
    "ZkSparkError",
    "__version__",
    "jar",
]
