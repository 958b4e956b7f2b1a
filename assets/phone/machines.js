// The machines. Each keeps its size whatever it says, so that none moves under the thumb.

const LEGIBLE = 9; // pixels
let buttons = [];

function buildMachines(machines, pull) {
  buttons = machines.map(({ number, name }) => {
    const button = byId("machine").content.firstElementChild.cloneNode(true);
    const base = button.querySelector(".base"), truth = button.querySelector(".truth");
    [base.id, truth.id] = [`base-${number}`, `truth-${number}`];
    button.setAttribute("aria-label", name);
    button.setAttribute("aria-describedby", `${base.id} ${truth.id}`);
    button.querySelector(".number").textContent = number;
    button.addEventListener("click", () => pull(number));
    return button;
  });
  byId("machines").replaceChildren(...buttons);
  byId("machines").classList.toggle("many", machines.length > 4);
}

function showMachine(machine) {
  const button = buttons[machine.number - 1];
  for (const part of ["result", "record", "average", "truth"]) button.querySelector(`.${part}`).textContent = machine[part];
  for (const state of ["latest", "best", "won"]) button.classList.toggle(state, machine[state]);
  const reel = button.querySelector(".reel");
  reel.className = machine.symbol === null ? "reel" : `reel symbol-${machine.symbol}`;
  reel.dataset.amount = machine.symbol === null ? machine.amount : "";
  fitMachine(button);
}

// An amount that is too long for its reel leaves only its sign there. The base has it whole.
function fitMachine(button) {
  const reel = button.querySelector(".reel");
  reel.textContent = reel.dataset.amount;
  if (!shrinkToFit(reel)) {
    reel.textContent = reel.dataset.amount[0];
    shrinkToFit(reel);
  }
  shrinkToFit(button.querySelector(".base"));
}

function shrinkToFit(box) {
  const fits = () => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
  box.style.fontSize = "";
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (!fits() && size > LEGIBLE) box.style.fontSize = `${(size = Math.max(LEGIBLE, size - 1))}px`;
  return fits();
}

// A reel spins, and shows no result, for as long as a pull of it is unanswered.
function showSpinning(numbers) {
  buttons.forEach((button, place) => button.classList.toggle("spinning", numbers.includes(place + 1)));
}

function land(number) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const part of buttons[number - 1].querySelectorAll(".reel, .result")) part.animate({ opacity: [0, 1] }, 200);
}

function invite(canPull) {
  buttons.forEach((button) => button.setAttribute("aria-disabled", !canPull));
}
