"use strict";
// Draws the regret curves, each named at its end.

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 4, 6, 8, 10].map((digit) => digit * power).find((round) => round >= value);
}

function spell(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 }).replace("-", "−");
}

function drawChart(svg, whole, curves) {
  const { width, height } = svg.getBoundingClientRect();
  const values = curves.flat();
  const top = roundUp(values.reduce((a, b) => Math.max(a, b), whole.scale));
  const bottom = values.reduce((a, b) => Math.min(a, b), 0);
  const reach = whole.open_ended ? roundUp(Math.max(20, curves[0].length)) : whole.pulls;
  const x = (round) => 26 + ((width - 96) * round) / reach;
  const y = (value) => 9 + ((height - 20) * (top - value)) / (top - bottom);
  const parts = [0, top / 2, top].flatMap((tick) => [
    shape("line", { class: "grid", x1: x(0), x2: x(reach), y1: y(tick), y2: y(tick) }),
    shape("text", { class: "tick", x: x(0) - 5, y: y(tick) + 4 }, spell(tick)),
  ]);

  const ends = curves.map((curve, seat) => ({ seat, value: curve[curve.length - 1] })).sort((a, b) => b.value - a.value);
  const gap = Math.min(14, (height - 14) / curves.length);
  let above = 8 - gap;
  ends.forEach(({ seat, value }, place) => {
    const { label, colour } = whole.players[seat];
    above = Math.min(Math.max(y(value), above + gap), height - 8 - gap * (ends.length - 1 - place));
    const points = curves[seat].map((each, round) => `${x(round)},${y(each)}`).join(" ");
    const line = shape("polyline", { points, "stroke-width": seat ? 2 : 4 });
    const name = shape("text", { x: x(curves[seat].length - 1) + 7, y: above + 4, "font-weight": 700 }, label);
    line.style.stroke = name.style.fill = `var(--${colour})`;
    name.style.fontSize = `${gap - 1}px`;
    parts.splice(seat ? 6 : parts.length, 0, line, name); // the student's own goes on top
  });
  svg.replaceChildren(...parts);
  svg.setAttribute("aria-label", ends.map(({ seat, value }) => `${whole.players[seat].label} ${spell(value)}`).join(", "));
}

// Points are evenly spaced on a log axis. A runaway curve leaves the top, and its label gets an arrow.
function drawLongGame(svg, { players, curves, top, span }) {
  const { width, height } = svg.getBoundingClientRect();
  const right = width - 132, floor = height - 16;
  const y = (value) => floor - (floor - 2) * Math.min(value / top, 50);
  const parts = [
    shape("line", { class: "grid", x1: 0, x2: right, y1: floor, y2: floor }),
    shape("text", { class: "tick", x: 14, y: height - 2 }, span[0]),
    shape("text", { class: "tick", x: right + 28, y: height - 2 }, span[1]),
  ];
  const ends = curves.map((curve) => curve[curve.length - 1]);
  let above = -3;
  for (const seat of ends[0] > ends[1] ? [0, 1] : [1, 0]) {
    const { label, colour, value } = players[seat], curve = curves[seat];
    const points = curve.map((each, step) => `${(right * step) / (curve.length - 1)},${y(each)}`).join(" ");
    above = Math.max(y(ends[seat]) + 4, above + 14);
    const line = shape("polyline", { points, "stroke-width": seat ? 3 : 4 });
    const name = shape("text", { x: right + 5, y: above, "font-weight": 700 }, `${label} ${value}${ends[seat] > top ? " ↑" : ""}`);
    line.style.stroke = name.style.fill = `var(--${colour})`;
    parts.push(line, name);
  }
  svg.replaceChildren(...parts);
  svg.setAttribute("aria-label", players.map(({ label, value }) => `${label} ${value}`).join(", "));
}
