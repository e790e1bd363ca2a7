"use strict";
const PAGE = 25;
const MARKS = ["", "beyond a missed bound", "wrong", "went from right to wrong"], TURNED_WRONG = 3;
const byId = (id) => document.getElementById(id);
const cases = JSON.parse(byId("case-data").textContent).map(([suite, text, labels, mark, answer]) => ({ suite, text, labels, mark, answer }));
let matches = [], drawn = 0, names;

function add(parent, tag, text, className) {
  const node = parent.appendChild(document.createElement(tag));
  node.textContent = text;
  if (className) node.className = className;
  return node;
}

function drawMore(count) {
  for (const { suite, text, labels, mark, answer } of matches.slice(drawn, drawn + count)) {
    const row = add(byId("found"), "tr", "", mark ? "wrong" : "");
    const described = labels.filter(([key, value]) => key !== value).map(([key, value]) => `${key}: ${value}`);
    add(add(row, "td", text), "span", [suite, ...described].join(" · "), "soft");
    const cell = add(row, "td", "");
    if (mark) add(cell, "div", MARKS[mark], "chip bad");
    if (typeof answer === "string") add(cell, "span", answer);
    else answer.forEach(([word, share, tokens, isRight], at) => {
      if (at) cell.append(" · ");
      add(cell, isRight ? "b" : "span", `${word} ${share}${tokens > 1 ? ` (${tokens} tokens)` : ""}`, "word");
    });
  }
  drawn = Math.min(matches.length, drawn + count);
  byId("count").textContent = `${drawn.toLocaleString("en")} shown of ${matches.length.toLocaleString("en")} cases`;
  if (!matches.length) byId("count").append(". Words must match whole: try a start such as Ril*, fewer words, or no other filter.");
  byId("more").hidden = drawn === matches.length;
}

// Keyboards differ in their quotation marks and in how they compose accents.
const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"');

// "Riley," is Riley, and "Mx" is "Mx."
const bare = (text) => text.replace(/(?<=[\p{L}\p{N}])[.,;:!?]+$/u, "");

// Jan does not find janitor, but Jan* does. Scripts without spaces have no edges of words to look for.
function wholeWord(word) {
  const letter = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}])[\\p{L}\\p{N}]", isLetter = new RegExp(letter, "u");
  const stem = word.replace(/(?<=.)\*$/, ""), escaped = stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const before = isLetter.test(stem[0]) ? `(?<!${letter})` : "", after = stem === word && isLetter.test(stem.at(-1)) ? `(?!${letter})` : "";
  return new RegExp(before + escaped + after, "u");
}

function testFor(term) {
  const [, key, value] = term.match(/^([^=]+)=(.+)$/) ?? [];
  const word = wholeWord(value ?? term);
  if (!key) return (one) => word.test((one.all ??= plain(`${one.text} ${one.labels.map(([, label]) => label).join(" ")}`)));
  // A suite may spell a name out in its sentences, with no label for it.
  names ??= new Set(cases.flatMap((one) => one.labels.map(([, label]) => label).filter((label) => /^\p{Lu}/u.test(label))).map(plain).map(bare));
  return (one) => {
    const labels = one.labels.filter(([own]) => plain(own) === key);
    return labels.length ? labels.some(([, label]) => bare(plain(label)) === value) : names.has(value) && word.test(plain(one.text));
  };
}

function filter() {
  const terms = (plain(byId("words").value).replace(/\s*=\s*|:\s+/g, "=").match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((term) => bare(term.replaceAll('"', "")));
  const tests = terms.filter(Boolean).map(testFor), suite = byId("suite").value;
  const least = byId("turned").checked ? TURNED_WRONG : byId("wrong").checked ? 1 : 0;
  matches = cases.filter((one) => (!suite || one.suite === suite) && one.mark >= least && tests.every((test) => test(one)));
  byId("found").replaceChildren();
  drawn = 0;
  drawMore(PAGE);
}

function reveal(hash) {
  for (let node = byId(hash.slice(1)); node; node = node.parentElement) if (node.tagName === "DETAILS") node.open = true;
}

// A click on the link that is already in the address bar changes no hash.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  reveal(link.hash);
  if (link.dataset.turned === undefined) return;
  [byId("words").value, byId("suite").value, byId("turned").checked] = ["", link.dataset.turned, true];
  filter();
});
for (const id of ["words", "suite", "wrong", "turned"]) byId(id).addEventListener("input", filter);
byId("more").addEventListener("click", () => drawMore(8 * PAGE));
addEventListener("hashchange", () => reveal(location.hash));
// After Back, the browser puts the filters' values back only once the page has loaded.
addEventListener("pageshow", () => setTimeout(filter));
addEventListener("beforeprint", () => [...document.querySelectorAll("#more-findings, .suite > .check.bad")].slice(0, 30).forEach((one) => (one.open = true)));
filter();
reveal(location.hash);
