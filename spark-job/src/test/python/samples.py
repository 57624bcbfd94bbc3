"""Other tools' files, written from their layouts."""

import struct

from reference import BN254, G1, G2, bit_reversed, evaluate, roots

TAU = 2


def trusted_setup():
    """c-kzg's text, in the older form that has one list of G1. Its secret is TAU."""
    lines = ["4096", "65"]
    for group, count in (G1, 4096), (G2, 65):
        point = group.generator
        for _ in range(count):
            lines.append(group.compress(point).hex())
            point = group.times(TAU, point)
    return "\n".join(lines)


def _evaluations(coefficients, n):
    values = (evaluate(coefficients, x) for x in bit_reversed(roots(n)))
    return b"".join(value.to_bytes(32, "big") for value in values)


def blob(coefficients):
    return _evaluations(coefficients, 4096)


def cells(coefficients):
    extended = _evaluations(coefficients, 8192)
    return [extended[start : start + 2048] for start in range(0, len(extended), 2048)]


def _iden3(magic, version, *sections):
    body = (struct.pack("<IQ", i, len(part)) + part for i, part in enumerate(sections, start=1))
    return magic + struct.pack("<II", version, len(sections)) + b"".join(body)


_FIELD = struct.pack("<I", 32) + BN254.r.to_bytes(32, "little")


def r1cs():
    """On BN254: wire 1, which is public, is the product of wires 2 and 3."""
    header = _FIELD + struct.pack("<IIIIQI", 4, 1, 0, 2, 4, 1)
    terms = (struct.pack("<II", 1, wire) + (1).to_bytes(32, "little") for wire in (2, 3, 1))
    return _iden3(b"r1cs", 1, header, b"".join(terms), struct.pack("<4Q", *range(4)))


def witness(product, a, b):
    values = b"".join(value.to_bytes(32, "little") for value in (1, product, a, b))
    return _iden3(b"wtns", 2, _FIELD + struct.pack("<I", 4), values)
