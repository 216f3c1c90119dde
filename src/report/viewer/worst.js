// The report of `pathwise worst`.
"use strict";

function worstFigures(answer) {
  const { measured, predicted, random, verified, verified_random: verifiedRandom, unit } = answer.cost;
  const isMeasured = measured != null;
  const cost = measured ?? predicted;
  const [ours, theirs, size] = isMeasured ? [measured, random, result.size] : [verified, verifiedRandom, answer.verified_size];
  const gate = answer === result && result.max_growth;
  const verdict = gate && (gate.exceeded == null ? "could not be judged against" : gate.exceeded ? "exceeds" : "is within");
  const runs = answer.timing?.text.split(", ") ?? [];
  return block("figures",
    figure(`Cost at n = ${formatCount(result.size)}`, cost == null ? "not known" : formatCount(cost),
      `${unit}, ${isMeasured ? "measured" : cost == null ? "not run" : "predicted"}`),
    ours != null && theirs > 0 &&
      figure("Against random input", `${(ours / theirs).toLocaleString("en", { maximumFractionDigits: 1 })}×`,
        `measured at n = ${formatCount(size)}`),
    answer.timing && figure(result.language === "C" ? "Real time, optimised" : "Real time", runs.pop(), runs.join(", ")),
    figure("Growth", answer.growth, gate ? `${verdict} the limit of ${gate.limit}` : "fitted to the costs below",
      gate?.exceeded ? "bad" : ""),
    answer.proven ? figure("Bound", "the worst case", "every path of this size was explored", "good")
      : figure("Bound", "a lower bound", "a slower input may exist"));
}

function costCard(answer) {
  const { measured, predicted, random } = answer.cost;
  const runs = [...answer.curve.filter(point => point.size !== result.size || measured == null),
    { size: result.size, cost: measured, random }];
  const points = key => runs.filter(point => point[key] != null).map(point => [point.size, point[key]]);
  const series = [
    { name: "random", tone: "accent", points: points("random") },
    { name: "generated", tone: "hot", points: points("cost") },
    { name: "predicted", tone: "plain", points: measured == null && predicted != null ? [[result.size, predicted]] : [] },
  ].filter(one => one.points.length);
  if (!series.length) return card(toolbar("Cost against size"), note("No size was run."));
  const fitted = fitGrowth(answer.growth, answer.curve);
  const chart = block("chart");
  const draw = () => fill(chart, costChart(series, fitted, scale.checked));
  const scale = element("input", { type: "checkbox", checked: "", change: draw });
  return card(toolbar("Cost against size", series.map(one => badge(one.tone, `● ${one.name}`)),
    fitted && badge("plain", `- - ${answer.growth}`), element("label", {}, scale, " log")), draw());
}

function profileBrowser({ lines, rest = [], total, size }) {
  const costs = new Map([...lines, ...rest].map(line => [formatPlace(line), line.cost]));
  const paint = (file, line) => {
    const cost = costs.get(formatPlace({ file, line }));
    if (!cost) return { margin: "" };
    return { tone: "hot", shade: 4 + (30 * cost) / lines[0].cost, margin: formatShare(cost, total) };
  };
  return browser(lines.filter((line, rank) => rank < 6 || 100 * line.cost >= total), {
    title: `Hottest lines at n = ${formatCount(size)}`,
    name: formatPlace,
    label: line => [span("split", code(formatPlace(line)), span("", formatShare(line.cost, total))), meter(total, ["hot", line.cost])],
    details: line => sourceCard({ paint, short: true }).show(line),
  });
}

/** @param {{patterns: number, covered: number, total: ?number, unit: string}} search */
function searchSummary({ patterns, covered, total, unit }) {
  return `${formatCount(patterns)} patterns reached ${formatCount(covered)}${total == null ? "" : ` of ${formatCount(total)}`} ${unit}`;
}

function methodCard(answer) {
  const race = answer.race;
  return card(toolbar("How it was found"), facts({
    Method: answer.method && [answer.method, answer.baseline && ` (${answer.baseline})`],
    Model: answer.model?.text.map(line => pre(line)),
    Search: answer.search && searchSummary(answer.search),
    Solver: answer.model?.satisfiability,
    Verified: answer.found && (answer.verified_size ? `really run at n = ${formatCount(answer.verified_size)}` : "never really run"),
    [`Race at n = ${formatCount(race?.size ?? 0)}`]: race?.contenders.map(one => block("",
      span("split", span("", one.name), span("", one.cost == null ? "not run" : formatCount(one.cost))),
      meter(race.contenders[0].cost, ["accent", one.cost ?? 0]))),
  }));
}

function worstAnswer(answer) {
  return block("stack", worstFigures(answer), block("columns", costCard(answer), inputCard(answer.inputs)),
    answer.profile && profileBrowser(answer.profile), methodCard(answer));
}

function worstReport() {
  if (!result.found) return [block("figures", figure("Result", "no input", result.why_not, "warn")), methodCard(result)];
  const accepted = ["known", "ignored"].flatMap(reason => (result[reason] ?? []).map(loop => ({ ...loop, accepted: reason })));
  const loops = [...result.findings, ...accepted];
  if (!result.others.length && !loops.length) return worstAnswer(result);
  const inputs = [result, ...result.others].map((answer, i) =>
    [result.others.length ? `Input ${i + 1}` : "Slowest input", () => worstAnswer(answer)]);
  const loopsTab = [`Loops (${loops.length})`, loops.length > 0 && (() => loopsBrowser(loops))];
  return tabs(Object.fromEntries([...inputs, loopsTab]));
}

/** @param {object} found A finding: one loop that grows too fast, with its own input. */
function loopDetails(found) {
  const paint = (file, line) =>
    (file === found.file && line === found.line ? { tone: "bad", shade: 16, remark: found.loop.growth } : {});
  return [
    card(toolbar(code(formatPlace(found))), facts({
      Message: pre(found.message),
      Turns: found.loop.turns != null && `${formatCount(found.loop.turns)} at n = ${formatCount(found.loop.size)}`,
      Input: found.method === "search" && found.model.text.map(line => pre(line)),
      Takes: found.timing?.text,
      Verified: found.verified_size ? `really run at n = ${formatCount(found.verified_size)}` : "never really run",
    })),
    sourceCard({ paint, short: true }).show(found), costCard(found), inputCard(found.inputs),
  ];
}

/** @param {object[]} loops */
function loopsBrowser(loops) {
  const excuses = { known: "in the baseline", ignored: "ignored" };
  return browser(loops, {
    title: "Loops that grow too fast",
    name: formatPlace,
    label: found => [
      found.accepted ? badge("plain", `${found.loop.growth}, ${excuses[found.accepted]}`) : badge("bad", found.loop.growth),
      element("br", {}), code(formatPlace(found))],
    details: loopDetails,
  });
}
