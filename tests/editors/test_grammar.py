"""The TextMate grammar, run by the library that VS Code runs it with."""

import json
import subprocess
from pathlib import Path

import pytest
from outside import NODE_PROJECT, node_with

from folkways.engine.logic.lexer import Kind, tokens

ROOT = Path(__file__).parents[2]
GRAMMAR = ROOT / "editors/vscode/syntaxes/folkways.tmLanguage.json"
SCOPES = {
    Kind.COMMENT: ("comment.line",),
    Kind.SENTENCE: ("string.unquoted.sentence",),
    Kind.STRING: ("string.quoted",),
    Kind.OPEN_STRING: ("string.quoted",),
    Kind.MODULE: ("string.other",),
    Kind.NUMBER: ("constant.numeric",),
    Kind.VARIABLE: ("variable.other",),
    Kind.CAST: ("entity.name.type.cast",),
    Kind.DIRECTIVE: ("keyword.control.directive", "support.function"),
    Kind.NAME: ("entity.name.function", "constant.language", "keyword.control", "keyword.other"),
    Kind.STOP: ("punctuation.terminator",),
    Kind.SYMBOL: ("keyword.operator", "keyword.control.if", "punctuation"),
}
ODD = [
    'देवी(_नाम, Xनाम) :- สมศักดิ์(Éa, zoe\u0308, @zoë, 张三), col·lega(Ωμ, "😀 % \\" ").',
    'a(1.5e-3, 2, "open\nb(X) :- nothing(X), order(X), not\tor_else. % "no string',
    "%! 100% {X}\n% {X}\n#include <core/law>. a :- 1 <2, 3> 2.",
]

# What should be picked out: [text, scope, a piece with that scope, in the order written].
PICKED = [
    ("a(X) :- b(X, c), not d or e.", "entity.name.function", ["a", "b"]),
    ("a(X) :- b(X, c), not d or note.", "keyword.control", [":-", "not", "or"]),
    ("%! {Zoë:their} {{x}} {|} {_नाम}\na.", "variable.other.placeholder", ["Zoë", "_नाम"]),
    ("%!says {P:their} {|} b", "keyword", ["says", "{|}"]),
    ("wants(P, a, with, 1) with n = 1.", "keyword.control", ["with"]),
    ('#table harm/4 from "h.csv". a(from).', "keyword.control", ["#table", "from"]),
    ("#defined a/1, b/2. c(N) :- N = d/2 + 1.", "entity.name.function", ["a", "b", "c"]),
    ("given(X) :- expect(X), wait.", "keyword.control.step", []),
    (
        '#test "a }" { given a(for) for 2 days. link b(c, d).\n expect #count { X : a(X) } = 1.5.'
        '\n expect a(X) gives b according to c. expect prevented a(b) because "x". }\nexpect(a).',
        "keyword.control.step",
        [
            *("given", "for", "link", "expect", "expect", "gives", "according to"),
            *("expect", "prevented", "because"),
        ],
    ),
    (
        '#test "open" {\n  given a(\n#test "b" { wait 1. }\nb(c).',
        "entity.name.function",
        ["a", "b"],
    ),
    (
        '#invariant "a" { days 9. expect ambush 2 to 10 times a year on average. }',
        "keyword.control.step",
        ["days", "expect", "to", "times a year", "on average"],
    ),
]


def cut(texts):
    command = [
        node_with("vscode-textmate", "vscode-oniguruma"),
        NODE_PROJECT / "scopes.js",
        GRAMMAR,
    ]
    done = subprocess.run(
        command, input=json.dumps(texts).encode(), capture_output=True, check=True
    )
    return json.loads(done.stdout)


def test_it_picks_out_what_a_reader_looks_for():
    for (text, scope, wanted), pieces in zip(
        PICKED, cut([each[0] for each in PICKED]), strict=True
    ):
        found = [piece for piece, scopes in pieces if scopes and scopes[-1].startswith(scope)]
        assert found == wanted, text


@pytest.mark.slow
def test_it_agrees_with_the_lexer_on_every_shipped_file():
    paths = [*ROOT.glob("rules/**/*.dl"), *ROOT.glob("examples/**/*.dl")]
    texts = [*ODD, *(each.read_text(encoding="utf-8") for each in paths)]
    assert len(paths) > 100
    for text, pieces in zip(texts, cut(texts), strict=True):
        by_character = [scopes for piece, scopes in pieces for _ in piece]
        for token in tokens(text):
            for scopes in by_character[token.start : token.end] * (token.kind is not Kind.SPACE):
                assert any(each.startswith(SCOPES[token.kind]) for each in scopes), (token, scopes)
