// The frame around a report.
"use strict";

function flipTheme() {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
}

/**
 * What qualifies the result: its gaps, bounds or assumptions.
 * @param {string} title
 * @param {string[]} texts
 */
function ledgerCard(title, texts) {
  return texts.length > 0 && card(toolbar(title), texts.map(text => pre(text)));
}

function warningsNotice({ warnings: all }, gaps) {
  const warnings = all.filter(text => !gaps.includes(text));
  return warnings.length > 0 && element("details", { class: "notice", open: warnings.length < 3 ? "" : null },
    element("summary", {}, `${warnings.length} warning${warnings.length > 1 ? "s" : ""}`), warnings.map(text => pre(text)));
}

function reportBody() {
  try {
    return { worst: worstReport, bugs: bugsReport, output: outputReport }[result.command]();
  } catch (error) {
    return element("p", { class: "notice", role: "alert" },
      `This report cannot be shown. The result may be damaged, or the browser too old: ${error.message}`);
  }
}

function showPage() {
  const subject = result.call ?? result.path ?? result.files?.join(" ");
  const seconds = result.seconds?.total;
  const gaps = result.gaps?.map(gap => gap.text) ?? [];
  document.title = `pathwise ${result.command}: ${subject}`;
  document.body.append(
    element("header", {},
      block("", span("brand", `pathwise ${result.command}`), element("h1", {}, subject)),
      element("button", { click: flipTheme }, "Light / dark")),
    element("main", {}, ledgerCard("Gaps: what was left out", gaps), warningsNotice(result, gaps), reportBody(),
      ledgerCard("Bounds", result.bounds ?? []), ledgerCard("Assumptions", result.assumptions ?? [])),
    element("footer", {}, `pathwise ${result.version}`, seconds != null && `, ${seconds.toFixed(2)} s`));
}

showPage();
