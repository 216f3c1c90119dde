// Drawings in SVG: cost against size, and the values of an input.
"use strict";

function shape(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function drawing(label, width, height, ...children) {
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, children);
}

function formatTick(number) {
  if (Math.abs(number) >= 1e15) return number.toExponential(0);
  return number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** Maps values from 0, or from a power of ten, onto the pixels from `start` to `end`. */
function axis(values, start, end, isLogarithmic) {
  const measure = isLogarithmic ? value => Math.log10(Math.max(value, 1)) : value => value;
  const low = isLogarithmic ? Math.floor(measure(Math.min(...values))) : 0;
  const high = Math.max(measure(Math.max(...values)), low + 1);
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = Math.max(1, [1, 2, 5, 10].map(digit => digit * power).find(size => size * 6 >= high - low) ?? 10 * power);
  const ticks = [];
  for (let tick = low; tick <= high; tick += step) ticks.push(isLogarithmic ? 10 ** tick : tick);
  return { ticks, at: value => start + ((end - start) * (measure(value) - low)) / (high - low) };
}

/** The function of a class of growth through the last points; null if there is none. */
function fitGrowth(growth, points) {
  const [a, b] = points.slice(-2);
  if (!b || growth === "unknown") return null;
  if (growth === "1") return () => b.cost;
  if (growth === "exponential") return n => b.cost * (b.cost / a.cost) ** ((n - b.size) / (b.size - a.size));
  const degree = growth === "log n" ? 0 : Number(growth.match(/\^([\d.]+)/)?.[1] ?? 1);
  const term = n => n ** degree * (growth.includes("log") ? Math.log2(n) : 1);
  if (degree) return n => (b.cost * term(n)) / term(b.size);
  return n => b.cost + ((b.cost - a.cost) * (term(n) - term(b.size))) / (term(b.size) - term(a.size));
}

/** Each series has a `name`, a `tone` and `points` of [size, cost]. `fitted` may be null. */
function costChart(series, fitted, isLogarithmic) {
  const [WIDTH, HEIGHT, LEFT, BOTTOM, EDGE, STEPS] = [600, 290, 46, 256, 14, 80];
  const all = series.flatMap(one => one.points);
  const sizes = all.map(([size]) => size);
  const x = axis(sizes, LEFT, WIDTH - EDGE, isLogarithmic);
  const y = axis(all.map(([, cost]) => cost), BOTTOM, EDGE, isLogarithmic);
  const path = points => points.map(([size, cost]) => `${x.at(size)},${y.at(cost)}`).join(" ");
  const [least, most] = [Math.max(1, Math.min(...sizes)), Math.max(...sizes)];
  const curve = !fitted ? [] : Array.from({ length: STEPS + 1 }, (_, i) => least * (most / least) ** (i / STEPS))
    .map(size => [size, fitted(size)])
    .filter(([, cost]) => cost >= y.ticks[0] && y.at(cost) >= 0);
  return drawing("Cost against size", WIDTH, HEIGHT,
    y.ticks.map(tick => [
      shape("line", { class: "rule", x1: LEFT, x2: WIDTH - EDGE, y1: y.at(tick), y2: y.at(tick) }),
      shape("text", { x: LEFT - 8, y: y.at(tick) + 4, "text-anchor": "end" }, formatTick(tick))]),
    x.ticks.map(tick => shape("text", { x: x.at(tick), y: BOTTOM + 16, "text-anchor": "middle" }, formatTick(tick))),
    shape("text", { x: (LEFT + WIDTH) / 2, y: HEIGHT - 2, "text-anchor": "middle" }, "size n"),
    shape("polyline", { class: "curve dashed plain fitted", points: path(curve) }),
    series.map(({ name, tone, points }) => shape("g", { class: tone }, points.map(([size, cost]) =>
      shape("circle", { class: "mark", cx: x.at(size), cy: y.at(cost), r: 3.5 },
        shape("title", {}, `${name}, n = ${formatCount(size)}: ${formatCount(cost)}`))))));
}

/** A mark for each stretch of an input, from its lowest value to its highest. */
function rangeChart(label, lows, highs) {
  const [WIDTH, HEIGHT, LEFT, EDGE, THINNEST] = [600, 104, 46, 8, 3];
  const [low, high] = [Math.min(...lows), Math.max(...highs)];
  const y = value => EDGE + (HEIGHT - 2 * EDGE) * (high === low ? 0.5 : (high - value) / (high - low));
  const width = (WIDTH - LEFT) / lows.length;
  return drawing(label, WIDTH, HEIGHT,
    [...new Set([low, high])].map(tick => [
      shape("line", { class: "rule", x1: LEFT, x2: WIDTH, y1: y(tick), y2: y(tick) }),
      shape("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" },
        Number.isInteger(tick) && Math.abs(tick) < 1e6 ? tick : formatTick(tick))]),
    shape("g", { class: "accent" }, lows.map((least, i) => shape("rect", {
      class: "mark", x: LEFT + i * width, width: width * 0.8,
      y: y(highs[i]) - THINNEST / 2, height: y(least) - y(highs[i]) + THINNEST }))));
}

/** A matrix, in which a stronger cell is a greater value. */
function cellChart(label, rows) {
  const values = rows.flat().filter(Number.isFinite);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const strength = value => 0.08 + 0.92 * ((value - low) / (high - low) || 0);
  const chart = drawing(label, rows[0].length, rows.length, rows.map((row, y) => row.map((value, x) =>
    shape("rect", { class: "mark accent", x, y, width: 1, height: 1, opacity: strength(value) }))));
  chart.setAttribute("style", "max-height: 240px; shape-rendering: crispEdges");
  return [chart, note(`From ${low} (faint) to ${high} (strong).`)];
}
