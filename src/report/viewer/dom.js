// Building blocks. Strings only ever become text nodes and attribute values, never markup.
"use strict";

/** Parses one of the page's JSON elements. */
function embedded(name, number) {
  return JSON.parse(document.getElementById(`${name}-${number}`).textContent);
}

const result = embedded("result", 0);

/** Replaces a node's children. Lists are flattened; false, null and undefined are left out. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) node.append(child);
  }
  return node;
}

/** An attribute whose value is a function is a listener for the event of that name. */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function element(tag, attributes, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

const block = (classes, ...children) => element("div", { class: classes }, children);
const span = (classes, ...children) => element("span", { class: classes }, children);
const code = (...children) => element("code", {}, children);
const pre = (...children) => element("pre", {}, children);
const note = (...children) => element("p", { class: "faint" }, children);
const badge = (tone, text) => span(`badge ${tone}`, text);
const link = (text, click) => element("button", { class: "link", click }, text);
const toolbar = (title, ...tools) => block("toolbar", element("h2", {}, title), tools);
const card = (...children) => element("section", { class: "card" }, children);

function formatCount(number) {
  return Math.abs(number) < 1e15 ? Math.round(number).toLocaleString("en") : number.toExponential(2);
}

/** 0% means none, and 100% all. */
function formatShare(part, whole) {
  if (part > 0 && 1000 * part < whole) return "<0.1%";
  if (part < whole && 1000 * part > 999 * whole) return ">99.9%";
  return whole ? `${Math.round((1000 * part) / whole) / 10}%` : "none";
}

function formatPlace(place) {
  return place.file ? `${place.file}${place.line ? `:${place.line}` : ""}` : "no source";
}

function figure(label, value, detail, tone = "") {
  return block(`figure ${tone}`, span("", label), element("strong", {}, value), span("", detail));
}

/** A bar of [tone, amount] parts. */
function meter(whole, ...parts) {
  const width = amount => `width: ${whole ? (100 * amount) / whole : 0}%`;
  return span("meter", parts.map(([tone, amount]) => element("i", { class: tone, style: width(amount) })));
}

/** Labelled rows. Those with nothing to show are left out. */
function facts(rows) {
  const shown = Object.entries(rows).filter(([, value]) => value && value.length !== 0);
  return element("dl", {}, shown.map(([label, value]) => [element("dt", {}, label), element("dd", {}, value)]));
}

function markCurrent(container, chosen) {
  container.querySelector("[aria-current]")?.removeAttribute("aria-current");
  chosen.setAttribute("aria-current", "true");
}

/** Makes the container's matches one stop for Tab, within which arrows, Home and End move. */
function moveWithArrows(container, selector, moved) {
  container.addEventListener("keydown", event => {
    const all = [...container.querySelectorAll(selector)];
    const at = all.indexOf(event.target);
    const steps = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1 };
    const next = all[{ ...steps, Home: 0, End: all.length - 1 }[event.key]];
    if (at < 0 || !next || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
    moved(next);
  });
  return container;
}

/** Panels by title, each made when it is first shown. */
function tabs(makers) {
  const panel = element("div", { role: "tabpanel" });
  const made = new Map();
  const buttons = Object.entries(makers).filter(([, make]) => make).map(([title, make]) => {
    const click = event => {
      for (const button of buttons) {
        button.setAttribute("aria-selected", button === event.target);
        button.tabIndex = button === event.target ? 0 : -1;
      }
      if (!made.has(title)) made.set(title, make());
      fill(panel, made.get(title));
    };
    return element("button", { role: "tab", click }, title);
  });
  buttons[0]?.click();
  const list = element("div", { role: "tablist" }, buttons);
  return [moveWithArrows(list, "button", button => button.click()), panel];
}

/** A list beside the details of the item that is chosen in it. A long one can be filtered. */
function browser(items, { title, name, label, details }) {
  const PAGE = 200;
  const list = moveWithArrows(block("list"), "button.item", button => button.click());
  const shown = block("stack");
  const row = (item, index) => {
    const click = event => {
      markCurrent(list, event.currentTarget);
      fill(shown, details(item));
    };
    return element("button", { class: "item", tabindex: index ? -1 : 0, click }, label(item));
  };
  const draw = (found, count) => {
    const more = found.length > count && link(`Show ${found.length - count} more`, () => draw(found, found.length));
    fill(list, found.slice(0, count).map(row), more, !found.length && note("Nothing matches."));
  };
  const input = event => {
    const wanted = event.target.value.toLowerCase();
    draw(items.filter(item => name(item).toLowerCase().includes(wanted)), PAGE);
  };
  const filter = element("input", { type: "search", placeholder: "Filter", "aria-label": `Filter ${title}`, input });
  draw(items, PAGE);
  list.querySelector("button.item")?.click();
  return block("columns sided", card(toolbar(title), items.length > 12 && filter, list), shown);
}
