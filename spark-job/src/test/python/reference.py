"""Both curves in Python's integers, from their published constants."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    """Points are (x, y) over Fp2 = Fp[u] / (u^2 + 1), or None for infinity. G1 has no u."""

    p: int
    r: int
    generator: tuple

    def _mul(self, a, b):
        return (a[0] * b[0] - a[1] * b[1]) % self.p, (a[0] * b[1] + a[1] * b[0]) % self.p

    def _sub(self, a, b):
        return (a[0] - b[0]) % self.p, (a[1] - b[1]) % self.p

    def _div(self, a, b):
        norm = pow(b[0] ** 2 + b[1] ** 2, -1, self.p)
        return self._mul(a, (b[0] * norm, -b[1] * norm))

    def add(self, a, b):
        if a is None or b is None:
            return a or b
        if a == b:
            slope = self._div(self._mul((3, 0), self._mul(a[0], a[0])), self._mul((2, 0), a[1]))
        elif a[0] == b[0]:
            return None
        else:
            slope = self._div(self._sub(b[1], a[1]), self._sub(b[0], a[0]))
        x = self._sub(self._sub(self._mul(slope, slope), a[0]), b[0])
        return x, self._sub(self._mul(slope, self._sub(a[0], x)), a[1])

    def times(self, scalar, point=None):
        total = None
        for bit in bin(scalar % self.r)[2:]:
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, point or self.generator)
        return total

    def _bytes(self, element):
        parts = element[::-1] if self.generator[0][1] else element[:1]
        return b"".join(part.to_bytes((self.p.bit_length() + 7) // 8, "big") for part in parts)

    def uncompressed(self, scalar):
        x, y = self.times(scalar)
        return self._bytes(x) + self._bytes(y)

    def compress(self, point):
        """In Zcash's encoding, and so for BLS12-381 alone."""
        x, y = point
        is_larger = self._bytes(y) > self._bytes(self._sub((0, 0), y))
        first, *rest = self._bytes(x)
        return bytes([first | (0xA0 if is_larger else 0x80), *rest])

    def compressed(self, scalar):
        return self.compress(self.times(scalar))


def _hex(digits):
    return int("".join(digits.split()), 16)


R = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
_P = _hex("""1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf
             6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab""")
_X1 = _hex("""17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905
              a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb""")
_Y1 = _hex("""08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6
              00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1""")
_X2 = (
    _hex("""024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02
            b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"""),
    _hex("""13e02b6052719f607dacd3a088274f65596bd0d09920b61a
            b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"""),
)
_Y2 = (
    _hex("""0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7
            6d429a695160d12c923ac9cc3baca289e193548608b82801"""),
    _hex("""0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af
            267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be"""),
)
G1 = Group(_P, R, ((_X1, 0), (_Y1, 0)))
G2 = Group(_P, R, (_X2, _Y2))
BN254 = Group(
    0x30644E72E131A029B85045B68181585D97816A916871CA8D3C208C16D87CFD47,
    0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001,
    ((1, 0), (2, 0)),
)


def evaluate(coefficients, x, r=R):
    return sum(c * pow(x, degree, r) for degree, c in enumerate(coefficients)) % r


def roots(n, base=7, r=R):
    root = pow(base, (r - 1) // n, r)
    return [pow(root, i, r) for i in range(n)]


def dft(coefficients, shift=1, base=7, r=R):
    return [evaluate(coefficients, shift * x, r) for x in roots(len(coefficients), base, r)]


def bit_reversed(values):
    bits = len(values).bit_length() - 1
    return [values[int(f"{i:0{bits}b}"[::-1], 2)] for i in range(len(values))]
