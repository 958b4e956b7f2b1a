// Shows what the server sends. Text goes in as text, never as markup.

const byId = (id) => document.getElementById(id);
const shown = { whole: null, curves: [], buttons: [], picture: null };

function showDoor(needsCode) {
  byId("game").hidden = true;
  byId("door").hidden = false;
  byId("code-field").hidden = !needsCode;
  byId("me").textContent = byId("left").textContent = "";
}

function showTrouble(text) {
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
}

function showView(view, pull) {
  byId("door").hidden = true;
  byId("game").hidden = false;
  if (view.whole) {
    Object.assign(shown, { whole: view.whole, curves: view.regret.map(() => []) });
    byId("measure").textContent = view.whole.measure;
    byId("coins").replaceChildren(...view.whole.players.map(buildScore));
    if (shown.buttons.length !== view.machines.length) buildMachines(view.machines, pull);
  }
  view.regret.forEach((points, seat) => shown.curves[seat].push(...points));
  if (view.machines.length) shown.buttons.forEach((button) => button.classList.remove("latest"));
  view.machines.forEach(showMachine);
  byId("left").textContent = view.left;
  if (byId("headline").textContent !== view.headline) byId("headline").textContent = view.headline;
  if (view.outcome) byId("outcome").textContent = view.outcome;
  shown.whole.players.forEach(({ label }, seat) => {
    byId("coins").children[seat].firstChild.textContent = `${label} ${view.coins[seat]}`;
  });
  showEnding(view.ending);
  redraw();
}

function buildScore({ label, colour, about }) {
  const item = document.createElement("li");
  const name = item.appendChild(document.createElement(about ? "button" : "span"));
  item.style.color = `var(--${colour})`;
  if (about) name.onclick = name.onmouseenter = () => (byId("about").textContent = `${label}: ${about}`);
  return item;
}

function showEnding(ending) {
  shown.picture = ending?.picture;
  byId("game").classList.toggle("ended", Boolean(ending));
  byId("ending").hidden = !ending;
  byId("long").hidden = !shown.picture;
  const words = { rule: ending?.rule, fate: ending?.fate, "long-title": shown.picture?.title, why: shown.picture?.why };
  for (const [id, text = ""] of Object.entries(words)) if (byId(id).textContent !== text) byId(id).textContent = text;
}

function redraw() {
  if (shown.whole) drawChart(byId("chart"), shown.whole, shown.curves);
  if (shown.picture) drawLongGame(byId("long-chart"), shown.picture);
}

function buildMachines(machines, pull) {
  shown.buttons = machines.map(({ number, name }) => {
    const button = byId("machine").content.firstElementChild.cloneNode(true);
    button.setAttribute("aria-label", name);
    button.setAttribute("aria-describedby", (button.querySelector(".base").id = `base-${number}`));
    button.querySelector(".number").textContent = number;
    button.addEventListener("click", () => pull(number));
    return button;
  });
  byId("machines").replaceChildren(...shown.buttons);
  byId("machines").classList.toggle("many", machines.length > 4);
}

function showMachine(machine) {
  const button = shown.buttons[machine.number - 1];
  for (const part of ["record", "average", "truth"]) button.querySelector(`.${part}`).textContent = machine[part];
  button.classList.toggle("latest", machine.latest);
  button.classList.toggle("best", machine.best);
  const reel = button.querySelector(".reel");
  reel.className = machine.symbol === null ? "reel" : `reel symbol-${machine.symbol}`;
  reel.textContent = machine.symbol === null ? machine.amount : "";
}

function spin(number) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const button = shown.buttons[number - 1];
  button.animate({ transform: ["scale(.95)", "none"] }, 180);
  button.querySelector(".reel").animate({ backgroundPositionY: ["-600%", "50%"], easing: "ease-out" }, 260);
}

function invite(canPull, waiting) {
  shown.buttons.forEach((button) => button.setAttribute("aria-disabled", !canPull));
  byId("machines").classList.toggle("waiting", waiting);
}

new ResizeObserver(redraw).observe(byId("results"));
