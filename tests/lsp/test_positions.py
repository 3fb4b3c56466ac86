"""Positions in any text, and requests in a half-typed file."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lsprotocol import types
from pygls.exceptions import JsonRpcException

AWKWARD = "\U0001f600 e\u0301\u1112\u1161\u11ab \u2028\x0c é"
NAME = "cafe\u0301_\U00010428"


@pytest.mark.parametrize(
    "encoding",
    ["utf-16", *(pytest.param(each, marks=pytest.mark.slow) for each in ("utf-8", "utf-32"))],
)
def test_positions_outside_ascii(start_editor, folder, encoding):
    file = folder / "é \U0001f600.dl"
    first = f'\ufeffs("{AWKWARD}"). {NAME}(1). a(X) :- s("{AWKWARD}"), '
    text = f'{first}{NAME}(X), tpyo(X).\r\n% {AWKWARD}\r\nb("{AWKWARD}", Y) :- {NAME}(Y).\r\n'
    with start_editor(folder, encoding=encoding) as editor:
        (found,) = editor.findings(file, text)
        assert editor.covered(file, found.range) == "tpyo"
        edits = editor.at("rename", file, editor.position(first), new_name="inn").changes
        assert editor.edited(file, edits[file.as_uri()]) == text.replace(NAME, "inn")
        # An edit to part of a file, past characters that only Python takes for the end of a line.
        start = editor.position(text[: text.index(f"{NAME}(Y)")])
        editor.texts[file] = text.replace(f"{NAME}(Y)", f"oops(Y), {NAME}(Y)")
        partial = types.TextDocumentContentChangePartial(types.Range(start, start), "oops(Y), ")
        editor.change(file, partial)
        editor.fixes(file)
        assert [editor.covered(file, e.range) for e in editor.shown(file)] == ["tpyo", "oops"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["titles.dl", "test_crimes.dl", "setting.toml", "economy.toml", "cast.csv"]
)
def test_no_request_fails_anywhere_in_any_prefix(editor, court, name):
    file = court / name
    text = file.read_text()

    @settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=HealthCheck)
    @given(st.integers(0, len(text)), st.integers(0, 40) | st.integers(0, len(text)))
    def ask_everything(length, back):
        editor.type(file, text[:length])
        position = editor.position(text[: max(0, length - back)])
        for method in ("completion", "hover", "signature_help", "definition"):
            editor.at(method, file, position)
        editor.at("references", file, position, context=types.ReferenceContext(False))
        try:
            editor.at("rename", file, position, new_name="fresh")
        except JsonRpcException as refusal:
            assert refusal.code == types.LSPErrorCodes.RequestFailed
        editor.about("document_symbol", file)
        editor.about("formatting", file, options=types.FormattingOptions(4, True))
        editor.fixes(file)
        assert not [each for each in editor.shown(file) if each.code == "check"]

    ask_everything()
