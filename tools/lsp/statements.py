"""Cuts rule text into statements and test steps, however unfinished it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from folkways.engine.logic.lexer import CLOSING, OPENING, Kind, Token, tokens
from folkways.engine.logic.parse import BLOCKS


@dataclass(slots=True, eq=False)
class Statement:
    """A rule, fact, directive, block heading or step. `block` is the heading over a step."""

    tokens: Sequence[Token]
    sentences: Sequence[Token] = ()
    block: "Statement | None" = field(default=None, repr=False)
    end: int = 0
    """For a heading, where its block ends."""

    def __post_init__(self) -> None:
        self.end = self.tokens[-1].end

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def first(self) -> str:
        return self.tokens[0].text

    @property
    def is_in_an_invariant(self) -> bool:
        return self.block is not None and self.block.first == "#invariant"


def statements(text: str) -> Iterator[Statement]:
    """In order. A block's heading comes before its steps, and has its `end` once they are read."""
    block: Statement | None = None
    run: list[Token] = []
    sentences: list[Token] = []
    braces = 0
    for token in tokens(text):
        if token.kind is Kind.SENTENCE:
            sentences.append(token)
        if token.kind in (Kind.SPACE, Kind.COMMENT, Kind.SENTENCE):
            continue
        closes_block = block is not None and token.text == "}" and braces <= 0
        if closes_block or token.text in BLOCKS:
            yield from _apart(text, run, sentences, block)
            if block:
                block.end = token.end if closes_block else block.end
            block, run, sentences, braces = None, [token] * (not closes_block), [], 0
            continue
        run.append(token)
        if block:
            block.end = token.end
        if token.text == "{" and run[0].text in BLOCKS:
            yield (block := Statement(run))
            run = []
        elif token.kind in (Kind.STOP, Kind.OPEN_STRING):
            yield from _apart(text, run, sentences, block)
            run, sentences, braces = [], [], 0
        else:
            braces += (token.text == "{") - (token.text == "}")
    yield from _apart(text, run, sentences, block)


def _apart(
    text: str, run: list[Token], sentences: list[Token], block: Statement | None
) -> Iterator[Statement]:
    """Tokens that cannot be one statement are cut at each line that is not indented."""
    texts = [each.text for each in run]
    depth = sum((each in OPENING) - (each in CLOSING) for each in texts)
    starts = [0] if run and run[0].kind is not Kind.STOP else []
    if starts and (depth or texts.count(":-") > 1):
        openers = (Kind.NAME, Kind.DIRECTIVE)
        starts += [
            place
            for place, each in enumerate(run)
            if place and each.kind in openers and text[each.start - 1] == "\n"
        ]
    after = -1
    for start, end in zip(starts, [*starts[1:], len(run)], strict=False):
        above = [each for each in sentences if after < each.start < run[start].start]
        yield Statement(run[start:end], above, block)
        after = run[start].start
