// The findings of `bugs` and of `output`.
"use strict";

const REPLAYS = {
  confirmed: ["good", "confirmed on the real runtime"],
  refuted: ["warn", "did not fail this way on the real runtime"],
  unplayable: ["warn", "not run on the real runtime"],
  untried: ["warn", "not confirmed: no real run gave an answer"],
  off: ["warn", "not run on the real runtime"],
};

/** Selects the text too, for where a page may not write to the clipboard. */
function copyButton(node) {
  const click = event => {
    getSelection().selectAllChildren(node);
    navigator.clipboard?.writeText(node.textContent).then(() => fill(event.target, "Copied"), () => {});
  };
  return element("button", { click }, "Copy");
}

function requestLines(request) {
  const values = ["form", "cookies", "server"].flatMap(channel =>
    Object.entries(request[channel] ?? {}).map(([name, value]) => pre(`${channel} ${name}=${value}`)));
  return [pre(`${request.method} ${request.url}`), values, request.sufficient === false && note("The path depends on more than this.")];
}

/**
 * @param {{cause?: string, file?: string}} leader
 * @returns {object[]} the findings that have the same cause, and are shown with it
 */
function foldedInto(leader) {
  return result.findings.filter(other => other.folded && other.cause === leader.cause && other.file === leader.file);
}

function findingDetails(finding) {
  const isHere = (file, line) => file === finding.file && line === finding.line;
  const source = sourceCard({
    short: true,
    paint: (file, line) => (isHere(file, line) ? { tone: "bad", shade: 16, remark: finding.kind } : {}),
  });
  const steps = (places, key) => places?.map(place => block("step", place[key] && [code(place[key]), " "],
    place.file && link(formatPlace(place), () => source.show(place))));
  const input = pre(reproducer(finding));
  const replay = REPLAYS[finding.replay?.status];
  return [
    card(toolbar([finding.kind, " at ", link(formatPlace(finding), () => source.show(finding))], replay && badge(...replay)),
      facts({
        Message: finding.message !== finding.kind && finding.message && pre(finding.message),
        Reproducer: input.textContent && block("split reproducer", input, copyButton(input)),
        Replay: finding.replay?.detail && pre(finding.replay.detail),
        Beyond: finding.beyond && ["found past the default bound, with ",
          code(["size", "depth"].filter(key => finding.beyond[key]).map(key => `--${key} ${finding.beyond[key]}`).join(" "))],
        Caveat: finding.raised_on_purpose ? "raised on purpose" : finding.caveat && code(finding.caveat),
        Likewise: foldedInto(finding).map(other => block("step", code(reproducer(other)), " ",
          link(formatPlace(other), () => source.show(other)))),
        Entry: finding.entry && code(finding.entry),
        When: finding.condition && finding.condition !== "true" && pre(finding.condition),
        Request: finding.request && requestLines(finding.request),
        Unless: finding.undefined && [code(finding.undefined), ", which is defined nowhere, escapes it"],
        Flow: steps(finding.flow, "text"),
        Stack: steps(finding.stack, "function"),
        Schedule: steps(finding.schedule?.map((step, i) => ({ ...step, text: `${i + 1}. ${step.process} ${step.action}` })), "text"),
        Notes: steps(finding.remarks, "text"),
        Paths: finding.paths > 1 && `${formatCount(finding.paths)} fail this way`,
        Also: finding.also.map(other => pre(reproducer(other))),
      })),
    source.show(finding),
  ];
}

const allFindings = [
  ...result.findings.filter(finding => !finding.folded),
  ...["unconfirmed", "possible"].flatMap(doubt => result[doubt].map(finding => ({ ...finding, doubt }))),
];

/** The count of findings, and of those that are in doubt or set aside. */
function findingsFigure(label) {
  const rest = { unconfirmed: "unconfirmed", possible: "possible", known: "in the baseline", ignored: "ignored" };
  const counts = Object.keys(rest).filter(key => result[key]?.length).map(key => `${result[key].length} ${rest[key]}`);
  return figure(label, formatCount(result.findings.length), counts.length > 0 && `and ${counts.join(", ")}`,
    result.findings.length ? "bad" : "");
}

function findingsBrowser() {
  return browser(allFindings, {
    title: "Findings",
    name: finding => `${finding.kind} ${formatPlace(finding)} ${finding.message}`,
    label: finding => [
      finding.doubt ? badge("warn", `${finding.doubt} ${finding.kind}`) : badge(finding.raised_on_purpose ? "warn" : "bad", finding.kind),
      element("br", {}), code(formatPlace(finding))],
    details: findingDetails,
  });
}

/** How far a run got. `whole` says what it means to be complete. */
function endingFigure(whole) {
  const limits = {
    time: result.interrupted ? "interrupted" : "the time ran out",
    memory: "memory ran out",
    unsupported: "something was left out",
    solver: "the solver gave up on some branches",
  };
  const detail = result.stopped_by === "depth" ? `paths go deeper than ${result.depth} decisions` : limits[result.stopped_by];
  if (result.shard) return figure("Analysis", `shard ${result.shard}`, detail ?? "the other shards are not here", "warn");
  if (result.complete && result.causes?.some(cause => cause.kind === "widened"))
    return figure("Analysis", "approximate", `${whole}, with parts widened`, "warn");
  return result.complete ? figure("Analysis", "complete", whole, "good") : figure("Analysis", "incomplete", detail, "warn");
}
