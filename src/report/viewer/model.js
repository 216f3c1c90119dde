// One variant of a model, in the form that report/variants.h writes.
"use strict";

class Variant {
  static MOST_PARTS = 20000;
  static MOST_STEPS = 500000;
  static DEEPEST = 1500;

  constructor(model) {
    this.model = model;
    this.answers = new Map(); // by a test's number, or by "loop" and a node's
    this.weights = new Map();
  }

  /** Fills in `parts`, the markup in order, and `questions`, the tests and loops on the way to it. */
  print() {
    this.parts = [];
    this.isWhole = true;
    this.questions = new Map();
    const open = new Set();
    const work = [{ number: 0 }];
    for (let steps = 0; work.length; steps++) {
      const { number, printer, leaves, aside } = work.pop();
      if (steps > Variant.MOST_STEPS || this.parts.length > Variant.MOST_PARTS) {
        this.parts.push({ aside: "the rest is too long to show" });
        return;
      }
      const node = this.model.nodes[number];
      if (leaves) open.delete(number);
      else if (aside) this.parts.push({ aside });
      else if (!node) this.leaveOut();
      else if (open.has(number)) this.parts.push({ aside: "and so on, recursively" });
      else if (node[0] === "exit") return;
      else {
        open.add(number);
        work.push({ number, leaves: true });
        for (const next of this.expand(number, printer).reverse()) work.push(next);
      }
    }
  }

  leaveOut() {
    this.isWhole = false;
    const aside = "…";
    if (this.parts.at(-1)?.aside !== aside) this.parts.push({ aside });
  }

  place(file, line) {
    return file == null ? undefined : { file: this.model.files[file].file, line };
  }

  /** Prints a leaf, or returns the work that a node stands for. */
  expand(number, printer) {
    const [kind, ...operands] = this.model.nodes[number];
    const [first, second, third] = operands;
    const inside = child => ({ number: child, printer });
    switch (kind) {
      case "all": return operands.map(inside);
      case "if": return [inside(this.holds(first, this.weight(second) >= this.weight(third)) ? second : third)];
      case "print": return [{ number: first, printer: this.place(second, third) ?? printer }];
      case "repeat":
        if (!this.ask(`loop ${number}`, `a loop runs: ${this.preview(first)}`, true)) return [];
        return [{ aside: "repeats:" }, inside(first), { aside: "end" }];
      case "unknown":
        this.parts.push({ text: first, isUnknown: true, place: printer ?? this.place(second, third) });
        return [];
      default:
        this.addText(operands, printer);
        return [];
    }
  }

  addText([text, file, line, lastLine], printer) {
    const pieces = lastLine ? text.split(/(?<=\n)/) : [text];
    pieces.forEach((piece, i) => {
      if (piece) this.parts.push({ text: piece, place: this.place(file, Math.min(line + i, lastLine ?? line)) ?? printer });
    });
  }

  ask(key, text, wanted) {
    if (!this.answers.has(key)) this.answers.set(key, wanted);
    this.questions.set(key, text);
    return this.answers.get(key);
  }

  /** Tests that have no answer yet get the one that makes the condition come out as `wanted`. */
  holds(number, wanted) {
    const [kind, left, right] = this.model.conditions[number];
    if (kind === "not") return !this.holds(left, !wanted);
    if (kind === "and") return this.holds(left, wanted) && this.holds(right, wanted);
    return kind === "test" ? this.ask(number, left, wanted) : kind === "true";
  }

  /** Roughly the most that a node prints, so that the first variant shown is a full one. */
  weight(number, depth = 0) {
    const node = this.model.nodes[number];
    if (!node || depth > Variant.DEEPEST) return -1;
    if (!this.weights.has(number)) {
      this.weights.set(number, 0); // ends a cycle
      const below = Variant.children(node).map(child => this.weight(child, depth + 1));
      const own = { text: node[1]?.length, unknown: -1, exit: -Infinity }[node[0]] ?? 0;
      this.weights.set(number, node[0] === "if" ? Math.max(...below) : Math.min(1e12, below.reduce((a, b) => a + b, own)));
    }
    return this.weights.get(number);
  }

  /** The first text that a node may print. */
  preview(number) {
    const work = [number];
    for (let steps = 0; work.length && steps < 100; steps++) {
      const node = this.model.nodes[work.pop()] ?? [];
      if (typeof node[1] === "string" && node[1].trim()) return `${node[1].trim().slice(0, 40)}…`;
      work.push(...Variant.children(node).slice(0, 8).reverse());
    }
    return "…";
  }

  static children([kind, ...operands]) {
    if (kind === "all") return operands;
    if (kind === "if") return operands.slice(1);
    return kind === "repeat" || kind === "print" ? operands.slice(0, 1) : [];
  }
}
