// The findings of `bugs` and of `output`.
"use strict";

const REPLAYS = {
  confirmed: ["good", "confirmed on the real runtime"],
  refuted: ["warn", "did not fail this way on the real runtime"],
  unplayable: ["warn", "not run on the real runtime"],
  untried: ["warn", "not confirmed: the real run was not made"],
  off: ["warn", "not run, as --no-confirm asks"],
};

/** Selects the text too, for where a page may not write to the clipboard. */
function copyButton(node) {
  const click = event => {
    getSelection().selectAllChildren(node);
    navigator.clipboard?.writeText(node.textContent).then(() => fill(event.target, "Copied"), () => {});
  };
  return element("button", { click }, "Copy");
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
        Entry: finding.entry && code(finding.entry),
        When: finding.condition && pre(finding.condition),
        Request: finding.request && pre(JSON.stringify(finding.request)),
        Flow: steps(finding.flow, "text"),
        Stack: steps(finding.stack, "function"),
        Notes: steps(finding.remarks, "text"),
        Paths: finding.paths > 1 && `${formatCount(finding.paths)} fail this way`,
        Also: finding.also.map(other => pre(reproducer(other))),
      })),
    source.show(finding),
  ];
}

function findingsBrowser() {
  const doubted = new Set(result.unconfirmed);
  return browser([...result.findings, ...doubted], {
    title: "Findings",
    name: finding => `${finding.kind} ${formatPlace(finding)} ${finding.message}`,
    label: finding => [
      doubted.has(finding) ? badge("warn", `unconfirmed ${finding.kind}`) : badge("bad", finding.kind),
      element("br", {}), code(formatPlace(finding))],
    details: findingDetails,
  });
}

/** How far a run got. `whole` says what it means to be complete. */
function endingFigure(whole) {
  const limits = {
    time: result.interrupted ? "interrupted" : "the time ran out",
    memory: "memory ran out",
    unsupported: "some paths do what is not supported",
    solver: "the solver gave up on some branches",
  };
  const detail = result.stopped_by === "depth" ? `paths go deeper than ${result.depth} decisions` : limits[result.stopped_by];
  if (result.shard) return figure("Analysis", `shard ${result.shard}`, detail ?? "the other shards are not here", "warn");
  return result.complete ? figure("Analysis", "complete", whole, "good") : figure("Analysis", "incomplete", detail, "warn");
}
