// The report of `pathwise bugs`.
"use strict";

function lineCoverage(file) {
  const [hit, missed] = [new Set(file.hit), new Set(file.missed)];
  const failing = Map.groupBy(result.findings.filter(finding => finding.file === file.file), finding => finding.line);
  const paint = (_, line) => {
    if (failing.has(line)) {
      return { tone: "bad", shade: 16, margin: "fails", remark: failing.get(line).map(finding => finding.kind).join(", ") };
    }
    if (missed.has(line)) return { tone: "warn", shade: 18, margin: "not run" };
    return hit.has(line) ? { tone: "good", shade: 9, margin: "run" } : { margin: "" };
  };
  return sourceCard({ paint }).show({ file: file.file, line: file.missed[0] });
}

function coverageBrowser() {
  return browser(result.coverage.files, {
    title: "Lines run",
    name: file => file.file,
    label: file => [span("split", code(file.file), span("faint", `${file.covered} / ${file.lines}`)),
      meter(file.lines, ["good", file.covered], ["warn", file.lines - file.covered])],
    details: lineCoverage,
  });
}

function entriesCard() {
  return card(result.entries.map(entry => block("item split", code(entry.name),
    span("", `${formatCount(entry.paths)} paths `,
      entry.complete ? badge("good", "complete") : badge("warn", `stopped by ${entry.stopped_by}`)))));
}

function bugsReport() {
  const { coverage } = result;
  return [
    block("figures",
      findingsFigure("Failures"),
      figure("Paths", formatCount(result.paths), "run symbolically"),
      coverage && figure("Coverage", formatShare(coverage.covered, coverage.lines),
        `${formatCount(coverage.covered)} of ${formatCount(coverage.lines)} lines`),
      endingFigure("every feasible path was run")),
    tabs({
      Findings: allFindings.length > 0 && findingsBrowser,
      Coverage: coverage && coverageBrowser,
      Entries: result.entries?.length > 1 && entriesCard,
    }),
  ];
}
