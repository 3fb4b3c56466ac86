"""JSON-RPC 2.0 itself, values, and bad input."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkways.tools.serve.table import METHODS

QUICK = settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": id} if id else {})


def exchange(game, message):
    game.write(message if isinstance(message, bytes) else json.dumps(message).encode())
    return game.reply() if game.lines else None


@pytest.mark.parametrize(
    ("line", "code", "id"),
    [
        (b'{"jsonrpc":"2.0","method":"foobar,"params":"bar","baz]', -32700, None),
        (b'[{"jsonrpc":"2.0","method":"worlds","id":1},{"jsonrpc":"2.0","method"]', -32700, None),
        (b'{"jsonrpc":"2.0","id":1,"method":"\xff"}', -32700, None),
        (b'{"jsonrpc":"2.0","id":1,"method":"worlds","params":[NaN]}', -32700, None),
        (b"POST / HTTP/1.1", -32700, None),
        (b'{"jsonrpc":"2.0","method":1,"params":"bar"}', -32600, None),
        (b'{"jsonrpc":"1.0","id":4,"method":"worlds"}', -32600, 4),
        (b'{"jsonrpc":"2.0","id":{},"method":"worlds"}', -32600, None),
        (b'{"jsonrpc":"2.0","id":4,"method":"worlds","params":3}', -32600, 4),
        (b"[]", -32600, None),
        (b"7", -32600, None),
        (b'{"jsonrpc":"2.0","id":"x","method":"foobar"}', -32601, "x"),
        (b'{"jsonrpc":"2.0","id":null,"method":"status"}', -32602, None),
        (b'{"jsonrpc":"2.0","id":2,"method":"status","params":["w1","w2"]}', -32602, 2),
        (b'{"jsonrpc":"2.0","id":2,"method":"tick","params":["w1",1e999]}', -32602, 2),
        (b'{"jsonrpc":"2.0","id":2,"method":"status","params":["w9"]}', 7, 2),
        pytest.param(b"[" * 200_000 + b"]" * 200_000, 9, None, id="deep"),
        pytest.param(b"[" + b"1," * 10_000 + b"1]", 9, None, id="long batch"),
    ],
)
def test_a_faulty_line_gets_its_code(game, line, code, id):
    reply = exchange(game, line)
    assert (reply["jsonrpc"], reply["id"], reply["error"]["code"]) == ("2.0", id, code)
    assert "result" not in reply and game("worlds") == []


def test_a_batch_answers_each_call_but_its_notifications(game):
    batch = [request("create_society", None), 1, request("nope", None), request("worlds", "a")]
    invalid, listed = exchange(game, batch)
    assert (invalid["id"], invalid["error"]["code"]) == (None, -32600)
    assert listed == {"jsonrpc": "2.0", "id": "a", "result": ["w1"]}
    assert exchange(game, [request("close", None, world="w1")]) is None
    assert game("worlds") == []


def test_a_batch_stops_running_calls_once_its_replies_are_too_large(game, monkeypatch):
    monkeypatch.setattr("folkways.tools.serve.dispatch.UNREAD_BYTES", 1000)
    first, second = exchange(game, [request("rpc.discover"), request("create_society", 2)])
    assert "result" in first and second["error"]["code"] == 9 and game("worlds") == []


def test_supposing_has_the_limits_of_a_batch(society, monkeypatch):
    before = society("dumps")
    assert society.fails("supposing", calls=[{"method": "status"}] * 10_001).kind == "limit"
    monkeypatch.setattr("folkways.tools.serve.limits.UNREAD_BYTES", len(before) * 2)
    assert (
        society.fails("supposing", calls=[{"method": "tick"}, *[{"method": "dumps"}] * 3]).kind
        == "limit"
    )
    assert society("dumps") == before


def test_only_so_many_worlds_are_open_at_once(game, society, monkeypatch):
    monkeypatch.setattr("folkways.tools.serve.limits.WORLDS", 2)
    twin, data = game.on(society("fork")), society("dumps")
    failures = [
        society.fails("fork"),
        game.fails("create_society"),
        game.fails("load_society", data=data),
        game.fails("generate", setting="village"),
    ]
    assert {each.kind for each in failures} == {"limit"} and "`close`" in str(failures[0])
    twin("close")
    assert game("load_society", data=data)["world"] == "w3"


def test_a_call_that_waited_while_its_world_was_closed_is_refused(game, society, monkeypatch):
    server, found = game.client.server, Event()
    find, other = server.find, type(game)(server)
    monkeypatch.setattr(server, "find", lambda handle: (find(handle), found.set())[0])
    with ThreadPoolExecutor() as pool, server.worlds["w1"].lock:
        waiting = pool.submit(other.fails, "subscribe", world="w1")
        assert found.wait(60)
        society("close")
    assert waiting.result().kind == "handle"


@pytest.mark.parametrize("dress", [b"\xef\xbb\xbf%b\n", b"%b\r\n", b"  %b \n"])
def test_a_line_may_come_as_other_platforms_write_it(game, dress):
    assert exchange(game, b"\r\n") is None
    assert exchange(game, dress % json.dumps(request("worlds")).encode())["result"] == []


def test_whole_numbers_may_have_a_point(society):
    society("add", person={"person": 3.0})
    society("advance", days=2.0)
    assert society("status")["day"] == 2
    assert society("query", goal="person(P)", given={"P": {"person": 3.0}}) == [{}]
    assert society.fails("advance", days=2.5).kind == "params"


def test_a_slip_is_named(game, society):
    assert "did you mean `query`" in str(game.fails("qeury"))
    assert "did you mean `goal`" in str(society.fails("query", gaol="person(P)"))
    assert "`actor`" in str(society.fails("act", action="chat", actor=3))
    assert "society" in str(society.fails("shops"))


SCALARS = st.one_of(
    st.booleans(),
    st.text().filter(lambda text: text != "ann"),
    st.integers(-(2**53), 2**53),
    st.floats(allow_nan=False, allow_infinity=False),
    st.sampled_from(["nan", "inf", "-inf", str(2**53 + 1), str(-(10**40))]).map(
        lambda digits: {"number": digits}
    ),
    st.sampled_from([None, "nobody", {"person": "ann", "name": "ann"}]),
)


@QUICK
@given(st.recursive(SCALARS, st.lists, max_leaves=6))
def test_a_value_comes_back_as_it_was_sent(society, value):
    society("link", who={"person": "ann"}, toward={"person": "bob"})
    pair = {"who": {"person": "ann"}, "toward": {"person": "bob"}}
    back = society("context", **pair, notes={"note": value})
    assert json.dumps(back) == json.dumps({"note": value})


def test_a_value_has_limits(society):
    def kind(value):
        return society.fails("query", goal="person(P)", given={"P": value}).kind

    assert society("query", goal="person(P)", given={"P": json.loads("[" * 32 + "]" * 32)}) == []
    assert kind(json.loads("[" * 33 + "]" * 33)) == "limit"
    assert {*map(kind, [{}, {"who": 1}, {"number": "1e9"}, {"number": "9" * 5000}])} == {"params"}


ODD = [
    None,
    True,
    -1,
    0,
    10**30,
    1e308,
    "",
    "\0",
    "self",
    [],
    [[]],
    {},
    {"self": 1},
    {"person": ""},
]


@pytest.mark.slow
def test_no_odd_parameter_is_taken_for_a_bug(game, tour):
    """Each call of the tour is made again, with each of its parameters made odd in turn."""
    bugs = set()
    calls = {method: params for method, params, _ in game.log if method != "close"}
    for method, params in calls.items():
        for name in METHODS[method].params.__struct_fields__:
            for odd in ODD:
                is_slow = name in ("days", "seed", "mods", "rules", "lose_state", "budget")
                if is_slow and method in ("advance", "generate", "fork", "load_world", "reload"):
                    continue
                game.send(method, **params | {name: odd})
                error = game.reply().get("error", {})
                if error.get("code") == -32603:
                    bugs.add((method, name, repr(odd), error["message"]))
    assert sorted(bugs) == []
