"""Relationships to and from plain networkx graphs."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from folkways.engine import arguments
from folkways.engine.acts.effects import Link
from folkways.engine.errors import InputError
from folkways.engine.state.store import State

_GEXF_TYPES = ("directed", "undirected", "mutual")


def export_graph(state: State) -> "nx.DiGraph[Any]":
    graph: nx.DiGraph[Any] = nx.DiGraph()
    history = state.relationships.history
    graph.add_nodes_from(state.relationships.outward)
    graph.add_edges_from(
        (
            who,
            toward,
            {
                "type": ",".join(relationship.links),
                "links": ",".join(relationship.links),  # GEXF has its own use for `type`.
                "valence": relationship.valence,
                "history": "\n".join(each.describe(state.day) for each in history(who, toward)),
                "favours": relationship.favours,
            },
        )
        for who, known in state.relationships.outward.items()
        for toward, relationship in known.items()
    )
    return graph


def read_graph(
    graph: "nx.Graph[Any]", default_type: str
) -> tuple[list[Link], dict[tuple[Hashable, Hashable], Any]]:
    """The links that the edges name, one way each, and the valences that they give."""
    links, valences = [], {}
    for who, toward, data in graph.edges(data=True):
        kinds = data.get("type")
        if kinds is None or (kinds in _GEXF_TYPES and "links" in data):
            kinds = data["links"] if isinstance(data.get("links"), str) else default_type
        try:
            kinds = arguments.text("type", kinds)
        except InputError as error:
            raise InputError(f"edge {who!r} to {toward!r}: {error}") from None
        if who == toward:
            raise InputError(f"edge {who!r} to itself: nobody has a relationship with themselves")
        links += [Link(who, toward, kind.strip()) for kind in kinds.split(",") if kind.strip()]
        if "valence" in data:
            valences[who, toward] = data["valence"]
            if not graph.is_directed():
                valences[toward, who] = data["valence"]
    return links, valences
