"""The verification of Groth16 proofs, which starts no Spark job."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from ._driver import Driver
from ._errors import translating_errors
from ._jar import Java
from ._proving import Proof
from ._values import Location, uri

AnyProof: TypeAlias = Proof | Mapping[str, Any] | Location
Signals: TypeAlias = Sequence[int] | Sequence[str] | Location


class VerifyingKey:
    """The checked part of a key that verifies proofs of `n_public` signals."""

    def __init__(self, driver: Driver, java: Java) -> None:
        self._driver = driver
        self._java = java
        self.curve: str = java.curve().toString()
        self.n_public: int = java.publicSignals()

    def verify(self, proof: AnyProof, public: Signals | None = None) -> Literal[True]:
        """Returns True, or raises VerificationError; InvalidInputError if either is malformed.

        Give the paths of proof.json and public.json, or a dict and a list as they hold them. A
        Proof is checked against its own signals, unless `public` has others.
        """
        if isinstance(proof, Proof):
            return self.verify(proof.proof, proof.public if public is None else public)
        if isinstance(proof, str | os.PathLike) and isinstance(public, str | os.PathLike):
            method, documents = "verify", (uri("proof", proof), uri("public", public))
        elif isinstance(proof, Mapping) and isinstance(public, list | tuple):
            method, documents = "verifyJson", (json.dumps(dict(proof)), json.dumps(public))
        else:
            raise TypeError("proof and public must be two paths, or a dict and a list")
        with translating_errors():
            self._driver.run(self._java, method, *documents)
        return True

    def __repr__(self) -> str:
        return f"<VerifyingKey curve={self.curve!r} n_public={self.n_public}>"
