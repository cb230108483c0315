"""An unpacker for the packed file. It follows docs/format.md and shares nothing with the library."""

import zlib
from dataclasses import dataclass, field
from itertools import accumulate

MAGIC = b"CAIRN\x02P"
MIB = 1 << 20


@dataclass
class Unpacked:
    stream: bytes = b""
    landmarks: list[tuple[int, bytes]] = field(default_factory=list)  # offset and header
    features: set[str] = field(default_factory=set)


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


@dataclass
class Area:
    """Bytes that are read once, from front to back."""

    name: str
    data: bytes
    at: int = 0

    def left(self) -> int:
        return len(self.data) - self.at

    def take(self, size: int) -> bytes:
        require(size <= self.left(), f"{self.name} ends early")
        self.at += size
        return self.data[self.at - size:self.at]

    def number(self, width: int) -> int:
        return int.from_bytes(self.take(width), "little")


@dataclass
class Part:
    """A part's three areas, with a method for each rule of the grammar."""

    stored: Area
    deflated: Area
    script: Area
    features: set[str]

    def plane(self, n: int) -> bytes:
        form, base = self.script.take(2)
        bits = form % 128
        require(bits <= 8, "a plane has more than 8 bits")
        area = self.deflated if form >= 128 else self.stored
        self.features.add(f"{area.name} plane" if bits else "constant plane")
        groups = [area.number(bits) for _ in range((n + 7) // 8)]  # 8 bytes of the plane take `bits` bytes of the area
        return bytes((base + (groups[i // 8] >> (i % 8 * bits)) % (1 << bits)) % 256 for i in range(n))

    def numbers(self, n: int, most_planes: int) -> list[int]:
        count = self.script.number(1)
        require(count <= most_planes, "numbers have too many planes")
        planes = [self.plane(n) for _ in range(count)]
        return [int.from_bytes(digits, "little") for digits in zip(*planes)] if planes else [0] * n

    def values(self, n: int, width: int) -> list[int]:
        """The sums are not yet wrapped round."""
        tag = self.script.number(1)
        if tag == 0:
            self.features.add("offsets")
            base = self.script.number(width)
            return [base + number for number in self.numbers(n, width)]
        if tag == 1:
            self.features.add("differences")
            first = self.script.number(width)
            steps = [-((z + 1) // 2) if z % 2 else z // 2 for z in self.numbers(n - 1, width)]
            return list(accumulate(steps, initial=first))
        require(tag == 2, "values have an unknown filter")
        self.features.add("codes")
        k = self.script.number(2)
        require(1 <= k <= 2048, "a table's size is out of range")
        table = [self.script.number(width) for _ in range(k)]
        codes = self.numbers(n, 2)
        require(max(codes) < k, "a code lies outside its table")
        return [table[code] for code in codes]

    def run(self, n: int, width: int) -> list[int]:
        tag = self.script.number(1)
        if tag == 0:
            return self.values(n, width)
        require(tag == 1, "a run has an unknown form")
        self.features.add("common")
        common, m = self.script.number(width), self.script.number(4)
        flags = self.plane(n)
        require(max(flags) == 1 and sum(flags) == m, "the flags are not m ones among zeros")
        others = iter(self.values(m, width))
        return [next(others) if flag else common for flag in flags]

    def segment(self) -> bytes:
        width, n = self.script.number(1), self.script.number(4)
        require(n >= 1, "a segment is empty")
        if width == 0:
            self.features.add("plain")
            return self.script.take(n)
        require(width in (1, 2, 4, 8) and n <= 65536, "a run's width or count is out of range")
        self.features.add(f"width {width}")
        return b"".join((value % (1 << 8 * width)).to_bytes(width, "little") for value in self.run(n, width))

    def landmark(self) -> tuple[int, bytes]:
        offset, _position, header_size = (self.script.number(width) for width in (4, 4, 2))
        return offset, self.script.take(header_size)

    def segments(self, size: int) -> bytes:
        output = bytearray()
        while len(output) < size:
            output += self.segment()
        require(len(output) == size, "the segments give too many bytes")
        for area in (self.stored, self.deflated, self.script):
            require(not area.left(), f"{area.name} has bytes left over")
        return bytes(output)


def unpack(content: bytes) -> Unpacked:
    """Unpack the gunzipped content of a packed file, or raise ValueError. Landmarks are listed but not checked."""
    file = Area("the file", content)
    result = Unpacked()
    claims: set[tuple[int, int]] = set()
    while file.left():
        begin = file.at
        require(file.take(len(MAGIC)) == MAGIC, "a part doesn't start with CAIRN, 02 and P")
        length, checksum, start, size, *sizes = (file.number(4) for _ in range(7))
        claims.add((length, checksum))
        require(start == len(result.stream), "a part doesn't start where the one before it ends")
        require(1 <= size <= MIB and start + size <= length, "a part's size is out of range")
        stored, deflated, script = (Area(name, file.take(n)) for name, n in zip(("stored", "deflated", "script"), sizes))
        require(file.at - begin <= 2 * MIB and file.at <= 2 * length + 2 * MIB, "the parts take too much space")
        part = Part(stored, deflated, script, result.features)
        result.landmarks += [part.landmark() for _ in range(script.number(2))]
        result.stream += part.segments(size)
    require(claims == {(len(result.stream), zlib.adler32(result.stream))}, "the stream's length or checksum is wrong")
    return result
