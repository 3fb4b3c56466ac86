import pytest

from folkways.worldgen import create_society

NORMS = """\
#include <core>.
#include <core/knowledge>.

#state wanted(person).

%! {X} keeps clear of {Y}, who hurt {Victim}
wary(X, Y) :- kin(X, Victim), did(Y, assault, Victim).
secret(E) :- event(E, steal, _, _, _).
"""


@pytest.fixture
def folder(tmp_path):
    """`norms.dl`, and `street.folk`, made from it.

    Ann, Bob and Cy are siblings. Dan has assaulted Bob, and Eve has assaulted Dan. Eve has also
    stolen from Ann, and nobody else knows.
    """
    (tmp_path / "norms.dl").write_text(NORMS, encoding="utf-8")
    society = create_society([tmp_path / "norms.dl"])
    for pair in ("ann", "bob"), ("ann", "cy"), ("bob", "cy"):
        society.link(*pair, "sibling")
    society.act("assault", "dan", "bob")
    society.act("assault", "eve", "dan")
    society.act("steal", "eve", "ann")
    society.save(tmp_path / "street.folk")
    return tmp_path
