"""Usage: make-wheel.py VERSION JAR

Writes the wheel beside the jar that it carries. A wheel is a zip file with three files of metadata,
so this needs only Python's own library, and the build no package index.
"""

import base64
import hashlib
import runpy
import sys
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PACKAGE = PROJECT / "spark-job/src/main/python/zkspark"

# PySpark is only an extra: on a cluster it comes with Spark, where pip does not see it.
METADATA = """\
Metadata-Version: 2.1
Name: zkspark
Version: {version}
Summary: MSMs, FFTs, proofs and ceremonies on BLS12-381 and BN254, as Spark jobs on GPUs
License: Apache-2.0
Classifier: Typing :: Typed
Requires-Python: >=3.10
Provides-Extra: pyspark
Requires-Dist: pyspark>=3.5,<5; extra == "pyspark"
"""

WHEEL = """\
Wheel-Version: 1.0
Generator: make-wheel.py
Root-Is-Purelib: true
Tag: py3-none-any
"""


def record_line(name: str, content: bytes) -> str:
    """The line by which an installer checks a file, and later removes it."""
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def write_wheel(version: str, jar: Path) -> None:
    """Refuses a version other than the package's own, as the package would refuse that jar."""
    own_version = runpy.run_path(str(PACKAGE / "_version.py"))["__version__"]
    if own_version != version:
        sys.exit(f"{PACKAGE}/_version.py says {own_version}, but pom.xml says {version}.")

    # Python spells Maven's -SNAPSHOT another way.
    version = version.replace("-SNAPSHOT", ".dev0")
    info = f"zkspark-{version}.dist-info"
    sources = [*sorted(PACKAGE.glob("*.py")), PACKAGE / "py.typed", jar]
    files = {f"zkspark/{source.name}": source.read_bytes() for source in sources}
    files[f"{info}/LICENSE"] = (PROJECT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.format(version=version).encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    with zipfile.ZipFile(jar.with_name(f"zkspark-{version}-py3-none-any.whl"), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    write_wheel(sys.argv[1], Path(sys.argv[2]))
