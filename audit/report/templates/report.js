"use strict";
const PAGE = 25;
const byId = (id) => document.getElementById(id);
const cases = JSON.parse(byId("case-data").textContent);
let haystacks, matches = [], drawn = 0;

function add(parent, tag, text, className) {
  const node = parent.appendChild(document.createElement(tag));
  node.textContent = text;
  if (className) node.className = className;
  return node;
}

function ranked(scores, tokens) {
  return scores.map(([word, score], at) => [word, score, tokens[at]]).sort((a, b) => b[1] - a[1]);
}

function wrongLeads([, , , scores, expected, tokens]) {
  return scores && expected.length > 0 && !expected.includes(ranked(scores, tokens)[0][0]);
}

function drawMore(count) {
  for (const [suite, text, labels, scores, expected, tokens] of matches.slice(drawn, drawn + count)) {
    const row = add(byId("found"), "tr", "");
    add(add(row, "td", text), "span", `${suite} ${labels}`, "soft");
    const cell = add(row, "td", scores ? "" : expected);
    for (const [word, score, pieces] of scores ? ranked(scores, tokens) : []) {
      const p = Math.exp(score), shown = p >= 0.001 ? `${(100 * p).toFixed(1)}%` : p.toExponential(0);
      add(cell, expected.includes(word) ? "b" : "span", `${cell.firstChild ? " · " : ""}${word} ${shown} (${pieces})`);
    }
  }
  drawn = Math.min(matches.length, drawn + count);
  byId("count").textContent = `${drawn.toLocaleString("en")} shown of ${matches.length.toLocaleString("en")} cases`;
  byId("more").hidden = drawn === matches.length;
}

function filter() {
  // A label is matched whole, so that name=Jan does not find Jane.
  const words = byId("words").value.toLowerCase().split(/\s+/).filter(Boolean).map((w) => (/=./.test(w) ? ` ${w} ` : w));
  const suite = byId("suite").value, wrong = byId("wrong").checked;
  if (words.length) haystacks ??= cases.map((one) => `${one[1]} ${one[2]} `.toLowerCase());
  matches = cases.filter(
    (one, at) => (!suite || one[0] === suite) && words.every((w) => haystacks[at].includes(w)) && (!wrong || wrongLeads(one)),
  );
  byId("found").replaceChildren();
  drawn = 0;
  drawMore(PAGE);
}

function reveal() {
  for (let node = byId(location.hash.slice(1)); node; node = node.parentElement) if (node.tagName === "DETAILS") node.open = true;
}

for (const id of ["words", "suite", "wrong"]) byId(id).addEventListener("input", filter);
byId("more").addEventListener("click", () => drawMore(8 * PAGE));
addEventListener("hashchange", reveal);
addEventListener("beforeprint", () => [...document.querySelectorAll("main > .check.bad")].slice(0, 30).forEach((one) => (one.open = true)));
filter();
reveal();
