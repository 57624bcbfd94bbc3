"""Rewords a message from the JVM, so that its advice names Python's keywords."""

import re

_SWITCHES = {
    "compressed",
    "from-cells",
    "inverse",
    "overwrite",
    "prefix",
    "reduce-scalars",
    "resume",
}

_SPARK_SETTINGS = {
    "driver-java-options": "spark.driver.extraJavaOptions",
    "driver-memory": "spark.driver.memory",
    "executor-memory": "spark.executor.memory",
    "packages": "spark.jars.packages",
}

# The API words a few refusals itself.
_JAVA_NAMES = {
    "check(CURVE)": 'check="curve"',
    "markRejects": "mark_rejects",
    "scalarsFrom": "scalars_from",
}

# The values that advice puts after an option. Any other word there belongs to the sentence.
_VALUES = (
    "curve|cpu|none|index|point|scalar|g[12]|bls12-381|bn254"
    "|decimal|zcash|gnark|eip2537|montgomery|le|arkworks"
)

_TOKEN = re.compile(
    rf"""
    ^(?:/|\w+:/).*?:[ ] | (?<!\w)'[^']*'    # a leading path and a quoted name are the user's text
    | (?<![^ (]) --(?P<option>[a-z][a-z0-9-]*)
      (?:[ ](?:(?P<word>{_VALUES})|(?P<number>\d+)))? (?![^ ,;:)])
    | {"|".join(map(re.escape, _JAVA_NAMES))}
    """,
    re.VERBOSE,
)


def in_keywords(message: str) -> str:
    """`--check curve skips this test` becomes `check="curve" skips this test`."""
    return _TOKEN.sub(_reword, message)


def _reword(token: re.Match[str]) -> str:
    option = token["option"]
    if option is None:
        return _JAVA_NAMES.get(token[0], token[0])
    if option in _SPARK_SETTINGS:
        return token[0].replace(f"--{option}", _SPARK_SETTINGS[option])
    keyword = option.replace("-", "_")
    if option in _SWITCHES:
        return token[0].replace(f"--{option}", f"{keyword}=True")
    value = f'"{token["word"]}"' if token["word"] else token["number"]
    return f"{keyword}={value}" if value else f"`{keyword}`"
