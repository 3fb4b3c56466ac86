// The town's data, and the small pieces that every view is made of. Text only ever becomes a text node.
"use strict";

const PAGE = 100;
const FEW_ROWS = 12;
const LONGEST_UNBROKEN = 26;
const YEAR = 365;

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
const capitalised = (text) => text.replace(/^./u, (letter) => letter.toUpperCase());
const note = (...children) => html("span", { class: "note" }, children);
const nothing = (...children) => html("p", { class: "empty" }, children);
const heading = (title, ...aside) => html("h2", {}, html("span", {}, title), aside.some(Boolean) && html("small", {}, aside));
const card = (attributes, ...children) => html("section", { ...attributes, class: `card ${attributes.class ?? ""}` }, children);

// A name keeps to one line, unless it is too long for a phone's.
const nameClass = (text) => (text.length <= LONGEST_UNBROKEN ? { class: "whole" } : {});
const personLink = (id, text = people[id].name) => html("a", { href: address(id), ...nameClass(text) }, text);
const personName = (id) => html("span", nameClass(people[id].name), people[id].name);
const joined = (items, between) => items.filter(Boolean).flatMap((item, index) => (index ? [between, item] : [item]));

// Pieces of text, and between them the places of the values that fill the gaps: people, or more text.
// A place may come with the name by which that person is called.
function sentence(pieces, values) {
  return pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if (Array.isArray(piece)) return personLink(values[piece[0]], piece[1]);
    return typeof values[piece] === "string" ? values[piece] : personLink(values[piece]);
  });
}

// How many times each word occurs, the commonest first.
function tally(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
}

// Text as someone would type it on a plain keyboard. These letters carry no separable accent.
const PLAIN = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", "’": "'", _: " ", "-": " ", "‐": " ", "‑": " ", "–": " " };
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
