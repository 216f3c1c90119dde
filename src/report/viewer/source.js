// Source files, shown with line numbers and whatever a report paints on them.
"use strict";

const LINE_HEIGHT = 20;
const parsedSources = new Map();

/** The file's lines, or null if the page does not hold it. */
function sourceLines(file) {
  if (!Object.hasOwn(result.sources, file)) return null;
  if (!parsedSources.has(file)) {
    const text = embedded("source", result.sources[file].number);
    parsedSources.set(file, text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/));
  }
  return parsedSources.get(file);
}

/** Where a column, which counts bytes from 1, falls in a line's string. */
function columnIndex(file, text, column) {
  if (!result.sources[file].utf8) return column - 1;
  let index = 0;
  for (let bytes = 1; bytes < column && index < text.length; index++) {
    const unit = text.charCodeAt(index);
    const isSurrogate = unit >= 0xd800 && unit < 0xe000;
    bytes += unit < 0x80 ? 1 : unit < 0x800 || isSurrogate ? 2 : 3;
  }
  return index;
}

/** Marks are in order, each with the columns `from` and `to`, a `tone` and a `title`. */
function markedText(file, text, marks) {
  const parts = [];
  let done = 0;
  for (const mark of marks) {
    const from = Math.max(done, columnIndex(file, text, mark.from));
    const to = Math.max(from, columnIndex(file, text, mark.to));
    parts.push(text.slice(done, from), element("mark", { class: mark.tone, title: mark.title }, text.slice(from, to)));
    done = to;
  }
  return [parts, text.slice(done)];
}

function sourceLine(file, number, text, { tone = "", shade, margin, remark, marks = [] }) {
  return element("div",
    { class: `line ${tone} ${shade ? "shaded" : ""}`, style: shade && `--shade: ${shade}%`, "data-line": number },
    span("number", number), margin != null && span("margin", margin),
    span("", markedText(file, text, marks)), remark && span("remark", remark));
}

/** The browser lays out only the chunks that are in sight, which keeps a long file quick. */
function inChunks(rows) {
  const CHUNK = 100;
  return Array.from({ length: Math.ceil(rows.length / CHUNK) }, (_, index) => {
    const some = rows.slice(index * CHUNK, (index + 1) * CHUNK);
    return element("div", { class: "chunk", style: `height: ${some.length * LINE_HEIGHT}px` }, some);
  });
}

/** A scrolling view of a file. `paint` gives a line's decoration, and `goTo` centres a line. */
function sourceView(file, { paint = () => ({}), line = 0, short = false }) {
  const lines = sourceLines(file);
  if (!lines) return Object.assign(note(`The source of ${file} is not in this report.`), { goTo() {} });
  const rows = lines.map((text, index) => sourceLine(file, index + 1, text, paint(index + 1)));
  const view = element("div", { class: `code ${short ? "short" : ""}`, tabindex: 0, role: "region", "aria-label": file },
    block("lines", inChunks(rows)));
  const centre = () => { view.scrollTop = (line - 0.5) * LINE_HEIGHT - view.clientHeight / 2; };
  view.goTo = number => {
    rows[line - 1]?.classList.remove("target");
    line = number;
    rows[line - 1]?.classList.add("target");
    centre();
  };
  view.goTo(line);
  // A view cannot scroll until it is in the page, and forgets its place when it leaves.
  new ResizeObserver(centre).observe(view);
  return view;
}

/** A saved result may be rendered after its sources were edited. */
function isStale(place) {
  const lines = sourceLines(place.file);
  return Boolean(lines && place.source) && !(lines[place.line - 1] ?? "").trim().startsWith(place.source.trim());
}

/** A card whose `show` puts a place's file in it. `paint` takes the file and a line's number. */
function sourceCard({ paint = () => ({}), short = false } = {}) {
  const shown = card();
  shown.show = place => {
    if (!place?.file) return fill(shown, note("There is no source for this."));
    return fill(shown, toolbar(code(formatPlace(place))),
      isStale(place) && element("p", { class: "notice" }, "This file has changed since the analysis."),
      sourceView(place.file, { line: place.line, short, paint: number => paint(place.file, number) }));
  };
  return shown;
}
