// The report of `pathwise output`.
"use strict";

const MISSES = {
  "file-does-not-parse": () => "the file does not parse",
  "file-never-included": () => "the file is never included",
  "function-never-called": name => `${name ?? "its function"} is never called`,
  "dead-branch": () => "no path reaches this branch",
  budget: () => "the analysis stopped short of it",
  lost: name => `reached, but lost in ${name ?? "a call"}`,
  discarded: () => "reached, but never printed",
};

const literalTone = literal => (literal.printed ? "good" : literal.reached ? "warn" : "bad");
const literalFate = literal => (literal.printed ? "printed" : MISSES[literal.why]?.(literal.function) ?? literal.why);

/** The decoration of each line that holds a part of a literal. */
function paintLiterals(literals) {
  const lines = new Map();
  for (const literal of literals) {
    const [tone, title] = [literalTone(literal), literalFate(literal)];
    for (let line = literal.line; line <= literal.end_line; line++) {
      if (!lines.has(line)) lines.set(line, { marks: [] });
      const from = line === literal.line ? literal.column : 1;
      const to = line === literal.end_line ? literal.end_column : Infinity;
      lines.get(line).marks.push({ from, to, tone, title });
    }
    if (!literal.printed) Object.assign(lines.get(literal.line), { tone, remark: title });
  }
  return line => lines.get(line) ?? {};
}

function literalsCard(file, literals) {
  const misses = [...new Set(literals.filter(literal => !literal.printed).map(literal => literal.line))];
  const view = sourceView(file.file, { paint: paintLiterals(literals), line: misses[0] });
  let at = 0;
  const next = element("button", { click: () => view.goTo(misses[++at % misses.length]) }, "Next miss");
  return card(
    toolbar(code(file.file), badge("good", `${file.printed} printed`), badge("warn", `${file.reached - file.printed} only reached`),
      badge("bad", `${file.candidates - file.reached} not reached`), misses.length > 1 && next),
    view);
}

function filesBrowser() {
  const literals = Map.groupBy(result.literals, literal => literal.file);
  const missed = file => file.candidates - file.printed;
  return browser(result.files.filter(file => file.candidates).sort((a, b) => missed(b) - missed(a)), {
    title: "Files, by literals missed",
    name: file => file.file,
    label: file => [span("split", code(file.file), span("faint", `${file.printed} / ${file.candidates}`)),
      meter(file.candidates, ["good", file.printed], ["warn", file.reached - file.printed], ["bad", file.candidates - file.reached])],
    details: file => literalsCard(file, literals.get(file.file) ?? []),
  });
}

function causesBrowser() {
  return browser(result.causes, {
    title: "What could not be followed",
    name: cause => `${cause.kind} ${cause.name}`,
    label: cause => [span("split", badge("plain", cause.kind), span("faint", cause.cost > 0 && `may hide ${cause.cost}`)), code(cause.name)],
    details: cause => sourceCard().show(cause),
  });
}

function outputReport() {
  const { candidates, reached, printed } = result.coverage;
  const { variants, entries } = result;
  const share = (label, part) => figure(label, formatShare(part, candidates), `${formatCount(part)} of ${formatCount(candidates)} literals`);
  const unsaved = () => card(note("This result holds no model. Run `pathwise output` with --html or --variants."));
  return [
    block("figures", share("Printed", printed), share("Reached", reached),
      result.checks?.length > 0 && findingsFigure("Findings"),
      endingFigure(`${formatCount(entries.length)} entry point${entries.length === 1 ? "" : "s"}`)),
    tabs({
      Match: result.match && matchView,
      Findings: allFindings.length > 0 && findingsBrowser,
      Coverage: filesBrowser,
      Variants: variants.length ? explorer : printed > 0 && unsaved,
      Causes: result.causes?.length > 0 && causesBrowser,
    }),
  ];
}
