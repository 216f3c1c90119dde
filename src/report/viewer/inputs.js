// Inputs, as report/picture.h reduces them.
"use strict";

function escapedText(bytes) {
  const named = { 9: "\\t", 10: "\\n", 13: "\\r", 34: '\\"', 92: "\\\\" };
  const escaped = byte => named[byte] ??
    (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : `\\x${byte.toString(16).padStart(2, "0")}`);
  return bytes.map(byte => escaped(byte & 255)).join("");
}

/** Text that makes the call again: the call itself, or each input's value. */
function reproducer(witness) {
  if (witness.call) return witness.call;
  return (witness.inputs ?? []).map(input => {
    const canSpell = input.brief.includes("...") && input.count === input.head.length &&
      input.head.every(value => Math.abs(value) <= Number.MAX_SAFE_INTEGER);
    const whole = input.is_text ? `"${escapedText(input.head)}"` : `[${input.head.join(", ")}]`;
    return `${input.name} = ${canSpell ? whole : input.brief}`;
  }).join(", ");
}

function inputCharts(input) {
  const CLOSE_UP = 64;
  const label = `The values of ${input.name}`;
  if (input.cells) {
    const isSample = input.cells.length * input.cells[0].length < input.count;
    return [cellChart(label, input.cells), isSample && note("Rows and columns are sampled evenly.")];
  }
  if (input.count < 2) return [];
  const whole = rangeChart(label, input.low, input.high);
  if (input.is_text) {
    const start = input.head.slice(0, 4 * CLOSE_UP);
    return [whole, note(`The first ${start.length} bytes`), pre(escapedText(start))];
  }
  if (input.count <= 2 * CLOSE_UP) return whole;
  const start = input.head.slice(0, CLOSE_UP).map(value => (Number.isFinite(value) ? value : 0));
  return [whole, note(`The first ${CLOSE_UP} elements`), rangeChart(`${label}, at the start`, start, start)];
}

function inputCard(inputs) {
  return card(toolbar("The input"), inputs.map(input => block("input",
    element("p", { class: "split" }, code(`${input.name} = ${input.brief}`),
      span("faint", input.count > 1 && `${formatCount(input.count)} ${input.is_text ? "bytes" : "elements"}`)),
    inputCharts(input))));
}
