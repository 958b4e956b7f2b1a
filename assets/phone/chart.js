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
  const x = (round) => 26 + ((width - 96) * round) / whole.pulls;
  const y = (value) => 9 + ((height - 20) * (top - value)) / (top - bottom);
  const parts = [0, top / 2, top].flatMap((tick) => [
    shape("line", { class: "grid", x1: x(0), x2: x(whole.pulls), y1: y(tick), y2: y(tick) }),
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
