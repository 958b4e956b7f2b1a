"use strict";
// Draws the curves, each named at its end. Margins are measured from the text, so that none of it is cut.

const LINE_HEIGHT = 15;

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

function widest(svg, kind, texts) {
  return Math.max(0, ...texts.map((text) => {
    const sample = svg.appendChild(shape("text", { class: kind }, text)), width = sample.getComputedTextLength();
    sample.remove();
    return width;
  }));
}

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 4, 6, 8, 10].map((digit) => digit * power).find((round) => round >= value);
}

function spell(value) {
  const notation = Math.abs(value) >= 1e4 ? "compact" : "standard";
  const style = { notation, maximumSignificantDigits: 3, useGrouping: true };
  return value.toLocaleString(document.documentElement.lang, style).replace("-", "−");
}

function stroke(points, colour, width) {
  const line = shape("polyline", { points: points.join(" "), "stroke-width": width });
  line.style.stroke = `var(--${colour})`;
  return line;
}

// Each name sits as near to its `y` as the others allow.
function names(ends, x, height) {
  let above = -LINE_HEIGHT / 2;
  return ends.sort((a, b) => a.y - b.y).map(({ text, colour, y }, place) => {
    above = Math.min(Math.max(y, above + LINE_HEIGHT), height - LINE_HEIGHT * (ends.length - place - 0.5));
    const name = shape("text", { class: "name", x, y: above + 4 }, text);
    name.style.fill = `var(--${colour})`;
    return name;
  });
}

// If the names do not all fit, only the student's is written, and tapping an opponent's picks out its curve.
function drawChart(svg, whole, curves, chosen) {
  const { width, height } = svg.getBoundingClientRect();
  if (!width) return;
  const values = curves.flat(), least = values.reduce((a, b) => Math.min(a, b), 0);
  const top = roundUp(values.reduce((a, b) => Math.max(a, b), whole.scale));
  const bottom = least < 0 ? -roundUp(Math.max(-least, top / 4)) : 0;
  const y = (value) => 8 + ((height - 16) * (top - value)) / (top - bottom);
  const ticks = [];
  for (const tick of [0, top, bottom, top / 2]) if (ticks.every((other) => Math.abs(y(tick) - y(other)) >= 14)) ticks.push(tick);

  const labels = whole.players.map(({ label }) => label);
  const crowded = labels.length * LINE_HEIGHT > height || widest(svg, "name", labels) > 0.45 * width;
  const named = crowded ? labels.slice(0, 1) : labels;
  const left = widest(svg, "tick", ticks.map(spell)) + 6, right = width - widest(svg, "name", named) - 9;
  const reach = whole.open_ended ? roundUp(Math.max(20, curves[0].length)) : whole.pulls;
  const x = (round) => left + ((right - left) * round) / reach;

  const lines = curves.map((curve, seat) => {
    const line = stroke(curve.map((value, round) => [x(round), y(value)]), whole.players[seat].colour, seat && seat !== chosen ? 2 : 4);
    line.classList.toggle("faint", Boolean(chosen && seat && seat !== chosen));
    return line;
  });
  const last = curves[0].length - 1;
  const ends = named.map((text, seat) => ({ text, colour: whole.players[seat].colour, y: y(curves[seat][last]) }));
  svg.replaceChildren(
    ...ticks.flatMap((tick) => [
      shape("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      shape("text", { class: "tick", x: left - 5, y: y(tick) + 4 }, spell(tick)),
    ]),
    ...lines.reverse(), // the student's own goes on top
    ...names(ends, x(last) + 7, height),
  );
  svg.setAttribute("aria-label", labels.map((label, seat) => `${label} ${spell(curves[seat][last])}`).join(", "));
}

// Points are evenly spaced on a log axis. A runaway curve leaves the top, and its name gets an arrow.
function drawLongGame(svg, { players, curves, top, span }) {
  const { width, height } = svg.getBoundingClientRect();
  if (!width) return;
  const floor = height - 16, y = (value) => floor - (floor - 2) * Math.min(value / top, 50);
  const ends = players.map(({ label, colour, value }, seat) => {
    const end = curves[seat][curves[seat].length - 1];
    return { text: `${label} ${value}${end > top ? " ↑" : ""}`, colour, y: y(end) };
  });
  const right = width - widest(svg, "name", ends.map(({ text }) => text)) - 7;
  const first = widest(svg, "tick", [span[0]]) + 1;
  svg.replaceChildren(
    shape("line", { class: "grid", x1: 0, x2: right, y1: floor, y2: floor }),
    shape("text", { class: "tick", x: first, y: height - 3 }, span[0]),
    shape("text", { class: "tick", x: right + widest(svg, "tick", [span[1]]) / 2, y: height - 3 }, span[1]),
    ...curves.map((curve, seat) =>
      stroke(curve.map((value, step) => [(right * step) / (curve.length - 1), y(value)]), players[seat].colour, seat ? 3 : 4)),
    ...names(ends, right + 5, floor),
  );
  svg.setAttribute("aria-label", players.map(({ label, value }) => `${label} ${value}`).join(", "));
}
