"""How much a save may ask of the machine that opens it, worked out before any of it is built.

A file pays for a large town with its own size. What is refused is a small file that stands for far
more than itself.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from itertools import starmap

from folkways.engine.logic import Bundle
from folkways.engine.logic.lexer import REMARK
from folkways.engine.logic.limits import DEFAULT_BUDGET, FILE_CHARACTERS
from folkways.engine.saves.records import Save

FREE_MEMORY = 400_000_000
"""What any save may take, in bytes."""
MEMORY_A_BYTE = 200
"""What it may take beyond that, for each byte of the file."""
FREE_RULES = 200_000
"""The characters of rules that any save may hold. Spaces and lines of comment do not count."""
RULES_A_BYTE = 40
"""How many more it may hold, for each byte that they compress to."""

# The memory that one MessagePack token may come to, once decoded and once restored.
_SMALL, _NUMBER, _TEXT, _ARRAY, _MAP = 16, 40, 64, 128, 240
_A_BYTE_OF_DATA, _A_BYTE_OF_TEXT = 2, 5
# And one row of columns, such as an event, with its place in each index; and one pair.
_ROW, _PAIR = 600, 140
# And an item of a tuple that is saved once, for each row that has it: a write or a fork copies it.
_SHARED = 8

_LENGTH_BYTES = {0xC4: 1, 0xC5: 2, 0xC6: 4, 0xC7: 1, 0xC8: 2, 0xC9: 4, 0xD9: 1, 0xDA: 2, 0xDB: 4}
_NUMBER_BYTES = dict(zip(range(0xCA, 0xD4), (4, 8, 1, 2, 4, 8, 1, 2, 4, 8), strict=True))
_COMMENT_LINE = re.compile(rf"(?m)^[ \t]*{REMARK}")
_NO_SPACES = dict.fromkeys(map(ord, " \t\r\n"))
_CHUNK = 1 << 20


def _token(marker: int) -> tuple[int, int]:
    """The cost and the size of a token. One that gives its own length has the size 0."""
    if 0x80 <= marker < 0xA0:
        return (_MAP if marker < 0x90 else _ARRAY), 1
    if 0xA0 <= marker < 0xC0:
        return _TEXT, 1 + marker - 0xA0
    if 0xDC <= marker < 0xE0:
        return (_MAP if marker > 0xDD else _ARRAY), (5 if marker % 2 else 3)
    if 0xD4 <= marker < 0xD9:
        return _ARRAY, 2 + 2 ** (marker - 0xD4)
    if marker in _NUMBER_BYTES:
        return _NUMBER, 1 + _NUMBER_BYTES[marker]
    return (_ARRAY, 0) if marker in _LENGTH_BYTES else (_SMALL, 1)


_TOKENS = [_token(marker) for marker in range(256)]
_COSTS = bytes(cost for cost, _ in _TOKENS)
_CHEAPEST = bytes(marker for marker in range(256) if _COSTS[marker] == _SMALL)


@dataclass(frozen=True, slots=True)
class Limits:
    """`scale` multiplies what is free."""

    scale: float = 1

    @classmethod
    def of(cls, budget: object) -> "Limits":
        """A budget above the default raises the limits in proportion."""
        if isinstance(budget, int) and budget > DEFAULT_BUDGET:
            return cls(min(budget, 2**63) / DEFAULT_BUDGET)
        return cls()

    def memory(self, packed: int) -> float:
        return FREE_MEMORY * self.scale + MEMORY_A_BYTE * packed

    def may_unpack(self, unpacked: int, packed: int) -> bool:
        return unpacked * _A_BYTE_OF_DATA <= self.memory(packed)

    def may_decode(self, data: bytes | bytearray, packed: int) -> bool:
        """Tries two quick overestimates, which a town passes, before it reads token by token."""
        most = self.memory(packed)
        return len(data) * _MAP <= most or _if_all_are_tokens(data) <= most or _fits(data, most)

    def may_restore(self, save: Save, packed: int) -> bool:
        """A row of a few small numbers can come to far more memory than its tokens do."""
        left = self.memory(packed) - _ROW * _rows(save) - _PAIR * len(save.social.graph.pairs)
        shared = _shared_tuples(save)
        at_most = sum(max(sizes, default=0) * len(places) for sizes, places in shared)
        return _SHARED * at_most <= left or _SHARED * sum(starmap(_items, shared)) <= left

    def may_compile(self, rules: Bundle, packed: int) -> bool:
        """Compiling is slow, so a file's other data pays for rules only byte for byte."""
        texts = [file.text for file in rules.files.values()]
        length, free = sum(map(len, texts)), FREE_RULES * self.scale + packed
        if length <= free:
            return True
        if length > free + 2 * FILE_CHARACTERS * self.scale:
            return False
        written, variety, packer = 0, 0, zlib.compressobj(1)
        for piece in (piece for text in texts for piece in _pieces(text)):
            bare = _COMMENT_LINE.sub("", piece).translate(_NO_SPACES)
            written += len(bare)
            variety += len(packer.compress(bare.encode(errors="replace")))
        return written <= free + RULES_A_BYTE * (variety + len(packer.flush()))


def _rows(save: Save) -> int:
    social, graph = save.social, save.social.graph
    columns: list[Sized] = [social.events.ids, graph.relationships.favours, graph.elements.deltas]
    if save.town:
        columns.append(save.town.people.born)
    if social.secrets:
        columns += [social.secrets.events, social.secrets.who]
    if social.facts:
        columns.append(social.facts.sources.events)
        for table in social.facts.tables:
            for each in (table.cells, table.endings, table.run_out):
                columns.append(each.serials)
            columns.append(table.cells.contributions.sources)
    return sum(map(len, columns))


def _shared_tuples(save: Save) -> list[tuple[list[int], Sequence[int | None]]]:
    """For each table of tuples: their lengths, and the column of places in it."""
    graph = save.social.graph
    repeats = [graph.relationships.links, *([save.town.people.traits] if save.town else [])]
    return [
        ([len(each.links) + len(each.history) for each in graph.kinds], graph.pairs),
        ([*map(len, save.social.sentence_values)], graph.elements.values),
        *[([*map(len, each.distinct)], each.places) for each in repeats],
    ]


def _items(sizes: list[int], places: Sequence[int | None]) -> int:
    counts = Counter(places)
    return sum(size * counts[place] for place, size in enumerate(sizes))


def _pieces(text: str) -> list[str]:
    """The text, cut at line ends, so that one substitution never has millions of matches."""
    cuts = [0]
    while (cut := text.find("\n", cuts[-1] + _CHUNK)) > 0:
        cuts.append(cut)
    return [text[start:stop] for start, stop in zip(cuts, [*cuts[1:], None], strict=True)]


def _if_all_are_tokens(data: bytes | bytearray) -> int:
    total = len(data) * _SMALL
    for start in range(0, len(data), _CHUNK):
        costs = data[start : start + _CHUNK].translate(_COSTS, _CHEAPEST)
        total += sum(costs.count(each) * (each - _SMALL) for each in (_NUMBER, _TEXT, _ARRAY, _MAP))
    return total


def _fits(data: bytes | bytearray, left: float) -> bool:
    """MessagePack can be read as a flat run of tokens, whatever they nest into."""
    at, end, tokens = 0, len(data), _TOKENS
    left = int(left) - end * _A_BYTE_OF_DATA
    while at < end and left >= 0:
        cost, size = tokens[data[at]]
        if not size:
            marker = data[at]
            header = 1 + _LENGTH_BYTES[marker]
            length = int.from_bytes(data[at + 1 : at + header])
            size = header + length + (0xC7 <= marker <= 0xC9)
            cost += length * (_A_BYTE_OF_TEXT - _A_BYTE_OF_DATA) * (marker >= 0xD9)
        at += size
        left -= cost
    return left >= 0
