// The town's data, and the small pieces that every view is made of. Text only ever becomes a text node.
"use strict";

const town = JSON.parse(document.getElementById("town").textContent);
const people = town.people;
people.forEach((person, id) => {
  person.id = id;
  person.children = [];
  person.parents ??= [];
  person.spouses ??= [];
  person.traits ??= [];
  person.dead = "died" in person;
  person.gone = person.dead || "away" in person;
});
for (const person of people) {
  for (const parent of person.parents) people[parent].children.push(person.id);
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = (value) => value.toLocaleString("en");
const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");
const mood = (value) => (value > 0 ? "warm" : value < 0 ? "cold" : "neutral");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const spaced = (word) => word.replaceAll("_", " ");
const address = (id) => `#person=${id}`;
const personLink = (id) => html("a", { href: address(id) }, people[id].name);

// Text as someone would type it on a plain keyboard. These letters carry no separable accent.
const PLAIN = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", "’": "'", _: " " };
function folded(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[^a-z ]/g, (letter) => PLAIN[letter] ?? letter);
}

function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

// Such as "baker, 41".
function brief(person) {
  if (person.dead) return "age" in person ? `died at ${person.age}` : "dead";
  if (person.gone) return "age" in person ? `left town, ${person.age}` : "left town";
  const role = person.player ? "the player" : spaced(person.role ?? "");
  if (!("age" in person)) return role;
  return role ? `${role}, ${person.age}` : `age ${person.age}`;
}

function opinion(who, [toward, valence, links, favours, ...elements]) {
  return { who, toward, valence, links: town.links[links], favours, elements };
}
const opinionsHeld = (id) => town.opinions[id].map((row) => opinion(id, row));

function opinionsAbout(id) {
  const found = [];
  town.opinions.forEach((rows, who) => {
    const row = people[who].gone ? null : rows.find((each) => each[0] === id);
    if (row) found.push(opinion(who, row));
  });
  return found;
}

// A long list, a page at a time.
function paged(container, items, draw, size) {
  const button = html("button", { class: "more" });
  let shown = 0;
  button.onclick = () => {
    for (const item of items.slice(shown, shown + size)) container.append(draw(item));
    shown = Math.min(items.length, shown + size);
    button.textContent = `Show more (${number(items.length - shown)} left)`;
    button.hidden = shown === items.length;
  };
  button.onclick();
  return [container, button];
}
