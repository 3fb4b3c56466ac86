import pytest

SECRETS = """
#include <core>.
#include <core/knowledge>.

#state watches(person, person).
violent(poison).
secret(E) :- event(E, poison, _, _, _) or detail(E, unseen, yes).
witnesses(E, W) :- event(E, _, Actor, _, _), watches(W, Actor).
starts(E, believes(Who, Deed, Culprit), 100) :-
    event(E, denounce, _, Who, _), detail(E, about, Deed), detail(E, blaming, Culprit).
"""


@pytest.fixture
def mod(tmp_path):
    """Writes rules in which `poison` is secret and `denounce` is believed, with some more."""

    def write(more=""):
        path = tmp_path / "secrets.dl"
        path.write_text(SECRETS + more)
        return path

    return write
