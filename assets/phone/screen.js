// Shows what the server sends. Text goes in as text, never as markup.

const byId = (id) => document.getElementById(id);
const shown = { whole: null, curves: [], chosen: 0, picture: null };

// Writing the same words again would make a screen reader repeat them.
function write(id, text = "") {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function element(name, text, colour) {
  const made = document.createElement(name);
  made.textContent = text;
  if (colour !== undefined) made.style.color = `var(--${colour})`;
  return made;
}

function hideGame() {
  byId("game").hidden = true;
  delete document.body.dataset.phase;
  for (const id of ["me", "left", "notice", "missed"]) write(id);
}

function showDoor({ needsCode = false, seatTaken = false }) {
  hideGame();
  byId("door").hidden = byId("join").disabled = false;
  byId("code-field").hidden = !needsCode;
  byId("stranger").hidden = !seatTaken;
}

function showView(view, pull) {
  byId("door").hidden = true;
  byId("game").hidden = false;
  if (document.body.dataset.phase !== view.phase) {
    document.body.dataset.phase = view.phase;
    byId("guide").open = view.phase === "lobby";
    byId("game").scrollTop = byId("story").scrollTop = 0;
  }
  if (view.whole) {
    Object.assign(shown, { whole: view.whole, curves: view.regret.map(() => []), chosen: 0 });
    showRules(view.whole);
    if (buttons.length !== view.machines.length) buildMachines(view.machines, pull);
  }
  view.regret.forEach((points, seat) => shown.curves[seat].push(...points));
  if (view.machines.length) buttons.forEach((button) => button.classList.remove("latest"));
  view.machines.forEach(showMachine);
  for (const id of ["left", "notice", "headline", "afterword"]) write(id, view[id]);
  if (view.outcome) byId("outcome").textContent = view.outcome;
  shown.whole.players.forEach(({ label }, seat) => {
    byId("coins").children[seat].firstChild.textContent = `${label} ${view.coins[seat]}`;
  });
  showStandings(view.standings);
  showEnding(view.ending);
  redraw();
}

function showRules({ players, guide, measure, win_or_lose }) {
  for (const [id, text] of Object.entries({ ...guide, measure, about: "" })) write(id, text);
  byId("key").hidden = !win_or_lose;
  byId("rivals").hidden = players.length === 1;
  byId("coins").replaceChildren(...players.map(buildScore));
  byId("opponents").replaceChildren(...players.slice(1).map(({ label, colour, about }) => {
    const item = element("li", ` ${about}`);
    item.prepend(element("b", `${label}:`, colour));
    return item;
  }));
}

function buildScore({ label, colour, about }, seat) {
  const item = element("li", "", colour), name = item.appendChild(element(about ? "button" : "span", ""));
  name.onclick = name.onmouseenter = () => {
    shown.chosen = seat;
    write("about", about ? `${label}: ${about}` : "");
    redraw();
  };
  return item;
}

function showStandings(notes) {
  const parts = notes.flatMap(({ title, text }) => [element("dt", title), element("dd", text)]);
  if (byId("standings").textContent !== parts.map((part) => part.textContent).join("")) byId("standings").replaceChildren(...parts);
}

function showEnding(ending) {
  shown.picture = ending?.picture;
  byId("ending").hidden = !ending;
  byId("long").hidden = !shown.picture;
  const words = { rule: ending?.rule, fate: ending?.fate, "long-title": shown.picture?.title, why: shown.picture?.why };
  for (const [id, text] of Object.entries(words)) write(id, text);
}

function redraw() {
  if (shown.whole) drawChart(byId("chart"), shown.whole, shown.curves, shown.chosen);
  if (shown.picture) drawLongGame(byId("long-chart"), shown.picture);
}

byId("guide").firstElementChild.onclick = () => setTimeout(() => byId("guide").scrollIntoView());
new ResizeObserver(redraw).observe(byId("results"));
addEventListener("resize", () => buttons.forEach(fitMachine));
