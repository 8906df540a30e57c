// Filters the matrix. Only a page of rows is laid out at a time, which keeps a long audit quick.
"use strict";

const PAGE_ROWS = 200;

// Set before the rows are parsed, so that the browser never lays out all of them.
document.documentElement.classList.add("scripted");

function readFilter(form) {
  const { text, verdict, level, backend } = form.elements;
  return {
    words: text.value.toLowerCase().split(/\s+/).filter(Boolean),
    verdict: verdict.value,
    level: Number(level.value),
    column: backend.selectedIndex, // 0 for all
  };
}

function cellPasses({ verdict, level }, filter) {
  if (!verdict || Number(level) < filter.level) return false;
  if (filter.verdict === "!same") return verdict !== "same";
  return !filter.verdict || verdict === filter.verdict;
}

// The findings of later rows are still markup, in a <noscript>, until they are opened.
function textOf(element) {
  const text = element.textContent;
  const markup = element.querySelector("noscript")?.textContent;
  if (!markup) return text;
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  const plain = markup.replace(/<[^>]*>|&\w+;/g, (found) => entities[found] ?? "");
  return text.replace(markup, () => plain);
}

function buildFindings(event) {
  const waiting = event.target.querySelector("noscript");
  if (waiting) waiting.outerHTML = waiting.textContent;
}

function rowPasses(row, filter) {
  const cells = filter.column ? [row.cells[filter.column - 1]] : row.cells;
  if (!cells.some((cell) => cellPasses(cell, filter))) return false;
  return filter.words.every((word) => {
    row.text ??= textOf(row.element).toLowerCase();
    return row.text.includes(word);
  });
}

function showColumn(row, column) {
  [...row.cells].forEach((cell, index) => {
    cell.hidden = column > 0 && index > 0 && index !== column;
  });
}

function start(matrix) {
  const form = document.getElementById("filters");
  const more = document.getElementById("more");
  const rows = [...matrix.tBodies[0].rows].map((element) => ({
    element,
    cells: [...element.children].slice(1).map((cell) => ({
      verdict: cell.getAttribute("data-verdict"),
      level: cell.getAttribute("data-level"),
    })),
  }));
  let shown = [];

  function show(limit) {
    const filter = readFilter(form);
    const passing = rows.filter((row) => rowPasses(row, filter));
    for (const row of shown) row.classList.remove("shown");
    shown = passing.slice(0, limit).map((row) => row.element);
    for (const row of shown) row.classList.add("shown");
    for (const row of [matrix.tHead.rows[0], ...shown]) showColumn(row, filter.column);
    more.hidden = shown.length === passing.length;
    document.getElementById("status").value =
      `${passing.length} of ${rows.length} patterns` +
      (more.hidden ? "" : `, the first ${shown.length} shown`);
  }

  matrix.addEventListener("toggle", buildFindings, true);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => show(PAGE_ROWS));
  more.addEventListener("click", () => show(shown.length * 2));
  window.addEventListener("beforeprint", () => show(Infinity));
  // Going back in history restores the form after the page has loaded.
  window.addEventListener("pageshow", () => show(Math.max(shown.length, PAGE_ROWS)));
  show(PAGE_ROWS);
}

document.addEventListener("DOMContentLoaded", () => {
  const matrix = document.getElementById("matrix");
  if (matrix) start(matrix);
});
