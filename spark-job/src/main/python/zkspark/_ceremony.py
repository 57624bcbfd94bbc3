"""Both phases of a ceremony, and the preparation between them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ._jar import Java
from ._job import CurveOptions, Jobs, WriteOptions
from ._results import Result, stats_of
from ._values import Location, one_of, uri

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Contribution:
    """A contribution as its file records it. Know yours by its `hash`: none covers the `name`."""

    number: int
    name: str
    hash: str
    beacon: bytes | None
    iterations_exp: int | None


@dataclass(frozen=True)
class CeremonyResult(Result):
    """A ceremony or key of 2^`power` constraints, with its `contributions`, oldest first."""

    power: int
    contributions: tuple[Contribution, ...]


@dataclass(frozen=True)
class ContributionResult(Result):
    """The `number` and `hash` of the new contribution, which is the last of the `contributions`."""

    out: Location
    power: int
    number: int
    hash: str
    contributions: tuple[Contribution, ...] = field(repr=False)


@dataclass(frozen=True)
class PrepareResult(Result):
    """A prepared ceremony. If there are `warnings`, no key should be made from it."""

    out: Location
    power: int
    blocks: int
    resumed_blocks: int
    warnings: tuple[str, ...]


class ContributeOptions(WriteOptions, total=False):
    """The options of `ceremony contribute`."""

    name: str | None
    beacon: bytes | str | None
    iterations_exp: int | None
    max_iterations_exp: int | None


class VerifyOptions(CurveOptions, total=False):
    """The options of `ceremony verify`."""

    r1cs: Location | None
    ptau: Location | None
    scratch: Location | None
    max_iterations_exp: int | None


class PrepareOptions(WriteOptions, total=False):
    """The options of `prepare`."""

    power: int | None
    to: Literal["ptau"] | None
    resume: bool


class Ceremony(Jobs):
    """The `ceremony` commands, as `ZkSpark.ceremony` has them."""

    def new(self, *, power: int, out: Location, **options: Unpack[WriteOptions]) -> CeremonyResult:
        """Writes the first .ptau file of a ceremony for circuits of up to 2^`power` constraints."""
        with self._job(options, WriteOptions) as job:
            arguments = job.convert("power", power), job.output(out)
            return _ceremony(job.run(job.zk().ceremonies(), "newPtau", *arguments))

    def contribute(
        self,
        format: Literal["ptau", "zkey"],
        path: Location,
        *,
        out: Location,
        **options: Unpack[ContributeOptions],
    ) -> ContributionResult:
        """Adds a contribution from a fresh secret, or from `beacon` and `iterations_exp`.

        The JVM may keep copies of a fresh secret until it exits, so end the process afterwards.
        """
        with self._job(options, ContributeOptions) as job:
            method = "contribute" + one_of("format", format, "ptau", "zkey").capitalize()
            if ("beacon" in job) != ("iterations_exp" in job):
                raise ValueError("beacon and iterations_exp go together")
            settings = job.api.ContributeOptions.defaults()
            settings = job.configure(settings, "name", "max_iterations_exp", prefix="with_")
            if "beacon" in job:
                settings = settings.withBeacon(job["beacon"], job["iterations_exp"])
            arguments = uri("path", path), job.output(out), settings
            result = _ceremony(job.run(job.zk().ceremonies(), method, *arguments))
            new = result.contributions[-1]
            return ContributionResult(
                out, result.power, new.number, new.hash, result.contributions, stats=result.stats
            )

    def verify(
        self,
        format: Literal["ptau", "zkey", "powersoftau"],
        path: Location,
        **options: Unpack[VerifyOptions],
    ) -> CeremonyResult:
        """Raises VerificationError unless the file is sound. A zkey needs `r1cs` and `ptau`.

        A powersoftau file records no contributions, so only its points and powers are checked.
        """
        with self._job(options, VerifyOptions) as job:
            kind = one_of("format", format, "ptau", "zkey", "powersoftau")
            if kind == "zkey" and not ("r1cs" in job and "ptau" in job):
                raise ValueError("verifying a zkey takes r1cs and ptau")
            if kind != "zkey" and ("r1cs" in job or "ptau" in job or "scratch" in job):
                raise ValueError("r1cs, ptau and scratch are for verifying a zkey")
            settings = job.api.VerifyCeremonyOptions.defaults()
            settings = job.configure(settings, "max_iterations_exp", "scratch", prefix="with_")
            method, *arguments = {
                "ptau": ("verifyPtau", settings),
                "zkey": ("verifyZkey", job["r1cs"], job["ptau"], settings),
                "powersoftau": ("verifyPowersOfTau",),
            }[kind]
            return _ceremony(job.run(job.zk().ceremonies(), method, uri("path", path), *arguments))


class PrepareJobs(Jobs):
    """The preparation of ZkSpark, whose command stands apart from `ceremony`."""

    def prepare(
        self,
        format: Literal["ptau", "powersoftau"],
        path: Location,
        *,
        out: Location,
        **options: Unpack[PrepareOptions],
    ) -> PrepareResult:
        """Computes a ceremony's Lagrange bases, with the options of the command `prepare`."""
        with self._job(options, PrepareOptions) as job:
            is_ptau = one_of("format", format, "ptau", "powersoftau") == "ptau"
            settings = job.api.PrepareOptions.defaults()
            settings = job.configure(settings, "power", "resume", prefix="with_")
            if "to" in job:
                one_of("to", options["to"], "ptau")
                settings = settings.withPtauOutput(True)
            method = "preparePtau" if is_ptau else "preparePowersOfTau"
            arguments = uri("path", path), job.output(out), settings
            result = job.run(job.zk().ceremonies(), method, *arguments)
            return PrepareResult(
                out,
                result.power(),
                result.blocks(),
                result.resumedBlocks(),
                tuple(result.warnings().toArray()),
                stats=stats_of(result),
            )


def _ceremony(result: Java) -> CeremonyResult:
    contributions = tuple(
        _contribution(number, entry)
        for number, entry in enumerate(result.contributions().toArray(), start=1)
    )
    return CeremonyResult(result.power(), contributions, stats=stats_of(result))


def _contribution(number: int, entry: Java) -> Contribution:
    beacon = entry.beacon().orElse(None)
    return Contribution(
        number,
        entry.name(),
        entry.hash(),
        None if beacon is None else bytes.fromhex(beacon.removeprefix("0x")),
        None if beacon is None else entry.iterationsExp().getAsInt(),
    )
