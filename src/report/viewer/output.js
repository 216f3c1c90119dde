// The report of `pathwise output`.
"use strict";

const MISSES = {
  "file-does-not-parse": () => "the file does not parse",
  "file-never-included": () => "no include of the file was seen",
  "function-never-called": name => `no call of ${name ?? "its function"} was seen`,
  "dead-branch": () => "no path into this branch was seen",
  budget: () => "the analysis stopped short of it",
  lost: name => `reached, but lost in ${name ?? "a call"}`,
  discarded: () => "reached, but not seen printed",
};

const literalTone = literal => (literal.printed ? "good" : literal.certain ? "bad" : "warn");
const missFate = literal => (literal.certain ? "cannot be printed" : `may be printed: ${MISSES[literal.why]?.(literal.function) ?? literal.why ?? "not seen printed"}`);
const literalFate = literal => (literal.printed ? "printed" : missFate(literal));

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
  const dead = literals.filter(literal => literal.certain).length;
  let at = 0;
  const next = element("button", { click: () => view.goTo(misses[++at % misses.length]) }, "Next miss");
  return card(
    toolbar(code(file.file), badge("good", `${file.printed} printed`), badge("warn", `${file.candidates - file.printed - dead} missed`),
      badge("bad", `${dead} cannot be printed`), misses.length > 1 && next),
    view);
}

function filesBrowser() {
  const literals = Map.groupBy(result.literals, literal => literal.file);
  for (const template of result.templates) literals.set(template.file, template.runs);
  const missed = file => file.candidates - file.printed;
  const dead = file => (literals.get(file.file) ?? []).filter(literal => literal.certain).length;
  return browser([...result.files, ...result.templates].filter(file => file.candidates).sort((a, b) => missed(b) - missed(a)), {
    title: "Files, by literals missed",
    name: file => file.file,
    label: file => [span("split", code(file.file), span("faint", `${file.printed} / ${file.candidates}`)),
      meter(file.candidates, ["good", file.printed], ["warn", missed(file) - dead(file)], ["bad", dead(file)])],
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

/** What keeps the missed literals from being proved dead, after the statements that end pages early. */
function unseenBrowser() {
  const stops = result.stops.map(stop => ({ ...stop, what: `ends ${stop.entries} entry point${stop.entries === 1 ? "" : "s"} early; to get past it, ${stop.advice}` }));
  return browser([...stops, ...result.unseen], {
    title: "Why missed literals may still be printed",
    name: row => `${row.what} ${row.file}`,
    label: row => [span("split", row.what), row.file && code(`${row.file}:${row.line}`)],
    details: row => (row.file ? sourceCard().show(row) : card(note(row.what))),
  });
}

function outputReport() {
  const { candidates, reached, printed } = result.coverage;
  const { variants, entries, coverage: { templates } } = result;
  const share = (label, part, whole = candidates, unit = "literals") => figure(label, formatShare(part, whole), `${formatCount(part)} of ${formatCount(whole)} ${unit}`);
  const unsaved = () => card(note("This result holds no model. Run `pathwise output` with --html or --variants."));
  return [
    block("figures", share("Printed", printed), share("Reached", reached),
      templates?.candidates > 0 && share("Templates printed", templates.printed, templates.candidates, "runs of markup"),
      result.coverage.certain > 0 && share("Cannot be printed", result.coverage.certain),
      result.checks?.length > 0 && findingsFigure("Findings"),
      endingFigure(`${formatCount(entries.length)} entry point${entries.length === 1 ? "" : "s"}`)),
    tabs({
      Match: result.match && matchView,
      Findings: allFindings.length > 0 && findingsBrowser,
      Coverage: filesBrowser,
      Variants: variants.length ? explorer : printed > 0 && unsaved,
      Unseen: result.unseen?.length > 0 && printed < candidates && unseenBrowser,
      Causes: result.causes?.length > 0 && causesBrowser,
    }),
  ];
}
