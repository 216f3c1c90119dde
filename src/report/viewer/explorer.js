// The variant explorer: flip a page's conditions, read its markup, and see who wrote each part.
"use strict";

/** Markup as text, in which each part that has a `place` leads to it. */
function markupView(parts, source) {
  const view = element("pre", { class: "markup" }, parts.map(({ text, place, isUnknown, aside }) => {
    if (aside) return span("aside", `‹${aside}›`);
    const title = `${isUnknown ? `${text}\n` : ""}${formatPlace(place ?? {})}`;
    const attributes = { class: isUnknown ? "unknown" : null, title };
    const click = event => {
      markCurrent(view, event.currentTarget);
      source.show(place);
    };
    if (place?.file) Object.assign(attributes, { role: "button", tabindex: -1, click });
    return element("span", attributes, isUnknown ? `{${text.replace(/^(.{40}).+/u, "$1…")}}` : text);
  }));
  view.querySelector("[role=button]")?.setAttribute("tabindex", 0);
  view.addEventListener("keydown", event => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target.click();
  });
  return moveWithArrows(view, "[role=button]", part => part.click());
}

function writerCard() {
  return fill(sourceCard({ short: true }), note("Choose a part of the markup to see the line that wrote it."));
}

function variantView(model) {
  const variant = new Variant(model);
  const [questions, markup, source] = [block("list questions"), block(""), writerCard()];
  const draw = focused => {
    variant.print();
    const boxes = new Map();
    const scrolled = markup.firstChild?.scrollTop;
    fill(questions, [...variant.questions].map(([key, text]) => {
      const change = event => {
        variant.answers.set(key, event.target.checked);
        draw(key);
      };
      boxes.set(key, element("input", { type: "checkbox", checked: variant.answers.get(key) ? "" : null, change }));
      return element("label", { class: "item" }, boxes.get(key), code(text));
    }), !variant.questions.size && variant.isWhole && note("This page has one variant."));
    fill(markup, variant.parts.length ? markupView(variant.parts, source) : note("This variant prints nothing."),
      !variant.isWhole && note("‹…› was left out for size. Choosing fewer pages with --entry gives each more room."));
    markup.firstChild.scrollTop = scrolled;
    boxes.get(focused)?.focus({ preventScroll: true });
  };
  draw();
  return block("columns sided",
    card(toolbar("Conditions"), questions, note("Each flips alone, so a combination may be one that no request gives.")),
    block("stack", card(toolbar("Markup of this variant"), markup), source));
}

function explorer() {
  const shown = block("");
  const names = result.variants.map(model => model.target ? `${model.file} (route ${model.target})` : model.file);
  const show = () => fill(shown, variantView(embedded("model", entry.selectedIndex)));
  const entry = element("select", { change: show }, names.map(name => element("option", {}, name)));
  entry.selectedIndex = Math.max(0, names.indexOf("index.php"));
  return block("", block("toolbar", element("label", {}, "Entry point ", entry)), show());
}

/** The page given to --match. */
function matchView() {
  const { page, entry, matched, parts, difference, relaxed } = result.match;
  const source = writerCard();
  const verdict = matched == null ? badge("warn", "undecided") : !matched ? badge("bad", "does not match")
    : result.match.only_unknowns ? badge("warn", "matches only through unknowns")
    : relaxed ? badge("warn", "matches with conditions relaxed") : badge("good", "matches");
  return block("stack",
    card(toolbar(`${page} against ${entry}`, verdict),
      markupView(parts.map(part => ({ text: part.text, place: part })), source),
      difference && facts({
        At: `line ${difference.page_line}, column ${difference.page_column} of the page`,
        Found: pre(difference.found),
        Expected: pre(difference.expected ?? difference.unknown),
        Source: difference.file && link(formatPlace(difference), () => source.show(difference)),
      })),
    source);
}
