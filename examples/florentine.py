"""A society over real data: the marriages among fifteen families of Renaissance Florence.

The graph ships with networkx, which takes it from Ronald L. Breiger and Philippa E. Pattison,
"Cumulated social roles: The duality of persons and their algebras", Social Networks 8(3), 1986.
The marriages are theirs; the feud is made up. Writes florentine.graphml in the current folder.
"""

from pathlib import Path

import networkx as nx

from folkways.worldgen import create_society

marriages = nx.florentine_families_graph()
society = create_society(["<core>", Path(__file__).with_name("florentine.dl")], people=marriages)
society.from_networkx(marriages, type="in_law")
print(f"{len(society.people)} families, joined by {marriages.number_of_edges()} marriages.")


def introductions(start, goal):
    route = society.route(start, goal)
    return f"From the {start} to the {goal}: {' > '.join(route) if route else 'no way in'}"


print(introductions("Pazzi", "Ginori"))

print("\nThe Albizzi ambush the Medici.")
for reaction in society.act("ambush", "Albizzi", "Medici"):
    print(f"  {reaction.who}: {reaction.describe(society.day)}")
print("The Medici strike back.")
for reaction in society.act("ambush", "Medici", "Albizzi"):
    print(f"  {reaction.who}: {reaction.describe(society.day)}")
print(introductions("Pazzi", "Ginori"))

vouchers = society.vouchers("Medici", "Guadagni")
print(f"\nWho could speak to the Guadagni for the Medici? {', '.join(vouchers)}.")
society.act("vouch", vouchers[0], "Guadagni", on_behalf_of="Medici")
print(f"The Guadagni's opinion of the Medici is now {society.opinion('Guadagni', 'Medici')}")

society.advance(days=30)
graph = society.to_networkx()
nx.write_graphml(graph, "florentine.graphml")
grudges = sum(valence < 0 for _, _, valence in graph.edges(data="valence"))
print(f"\nWrote florentine.graphml: {graph.number_of_edges()} opinions, {grudges} of them hostile.")
