"""What every job does with its keywords."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypedDict

from ._driver import Driver
from ._errors import translating_errors
from ._jar import Java
from ._values import CONVERTERS, Device, uri


class DeviceOptions(TypedDict, total=False):
    """The options of every command."""

    device: Device | None
    gpu_memory: int | str | None


class CurveOptions(DeviceOptions, total=False):
    """The options of every command that is not tied to Ethereum's blobs."""

    curve: str | None


class OutputOptions(TypedDict, total=False):
    """The options of every command that writes."""

    overwrite: bool


class WriteOptions(CurveOptions, OutputOptions):
    """The options of a command that writes, and has none of its own."""


class Job:
    """One call's options, as Java takes them. An option that is None has not been given."""

    def __init__(self, driver: Driver, options: Mapping[str, object]) -> None:
        self.driver = driver
        self.api = driver.api
        self.run = driver.run
        self._options = options

    def __contains__(self, keyword: str) -> bool:
        return self._options.get(keyword) is not None

    def __getitem__(self, keyword: str) -> Java:
        return self.convert(keyword, self._options[keyword]) if keyword in self else None

    def convert(self, keyword: str, value: object) -> Java:
        """Java's form of a value that the job's method takes as a parameter of its own."""
        return CONVERTERS[keyword](self.api, keyword, value)

    def zk(self) -> Java:
        """Java's ZkSpark for this job's device and curve."""
        zk = self.driver.instance(self["device"], self["gpu_memory"])
        return zk.withCurve(self["curve"]) if "curve" in self else zk

    def configure(self, options: Java, *keywords: str, prefix: str = "") -> Java:
        """Sets those of the keywords that were given: `base_groups` by `baseGroups`, and so on."""
        for keyword in keywords:
            if keyword in self:
                first, *others = (prefix + keyword).split("_")
                method = first + "".join(word.capitalize() for word in others)
                options = getattr(options, method)(self[keyword])
        return options

    def outputs(self, **locations: object) -> list[Java]:
        """An Output for each location that was given, to end a Java method's arguments with."""
        outputs = [
            self.output(location, keyword)
            for keyword, location in locations.items()
            if location is not None
        ]
        if self["overwrite"] and not outputs:
            raise ValueError("overwrite needs out")
        return outputs

    def output(self, location: object, keyword: str = "out") -> Java:
        output = self.api.Output.at(uri(keyword, location))
        return self.configure(output, "overwrite", prefix="with_")


class Jobs:
    """The base of the classes whose methods are jobs."""

    def __init__(self, driver: Driver, defaults: Mapping[str, object]) -> None:
        self._driver = driver
        self._defaults = defaults

    @contextmanager
    def _job(self, options: Mapping[str, object], accepted: type) -> Iterator[Job]:
        """Refuses a keyword that the TypedDict `accepted` lacks, and translates Java's errors."""
        known = sorted(accepted.__annotations__)
        for keyword in sorted(options.keys() - set(known)):
            close = difflib.get_close_matches(keyword, known, n=1)
            advice = f"did you mean {close[0]}?" if close else f"the options are {', '.join(known)}"
            raise TypeError(f"unexpected keyword {keyword!r}; {advice}")
        given = {keyword: value for keyword, value in options.items() if value is not None}
        with translating_errors():
            yield Job(self._driver, {**self._defaults, **given})
