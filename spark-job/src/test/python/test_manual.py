"""Runs the manual's examples as they are written, as one script in a plain Python process."""

import re
import shutil
from pathlib import Path

import samples
from reference import G1, evaluate

PROJECT = Path(__file__).parents[4]


def blocks(page, language):
    text = (PROJECT / page).read_text()
    return "".join(re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE))


def test_the_examples_print_what_the_page_shows(run_script, setup_file, tmp_path):
    shutil.copy(setup_file, tmp_path)
    (tmp_path / "archive").mkdir()
    (tmp_path / "archive/first.bin").write_bytes(samples.blob([9, 4, 1]))
    (tmp_path / "product.r1cs").write_bytes(samples.r1cs())
    (tmp_path / "witnesses").mkdir()
    (tmp_path / "witnesses/33.wtns").write_bytes(samples.witness(33, 3, 11))
    (tmp_path / "witnesses/35.wtns").write_bytes(samples.witness(35, 5, 7))

    script = [
        blocks("docs/python.md", "python"),
        'print("====", spark.read.parquet("commitments").first().commitment.hex(), "====")',
        blocks("README.md", "python"),
    ]
    manual, commitment, readme = run_script("\n".join(script)).split("====")

    assert manual == blocks("docs/python.md", "text")
    assert manual.split()[0] == readme.strip() == f"0x{G1.compressed(5).hex()}"
    assert commitment.strip() == G1.compressed(evaluate([9, 4, 1], samples.TAU)).hex()
