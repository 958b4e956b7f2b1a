// Keeps the line to the server, and the student's seat, through reloads, sleep and lost Wi-Fi.

const ANSWER_MS = 4000; // a connection that owes an answer for this long is dead, whatever it says
const QUIET_MS = 10000;
const MOST_UNANSWERED = 20;
const TROUBLES = byId("trouble").dataset; // the server words them in the page

let room = new URLSearchParams(location.search).get("room") || "";
let token = recall();
let socket = null;
let view = null; // the latest, or null until this connection has had one
let unanswered = []; // pulls, to be sent again if the line drops
let wanted = false; // false once the server has turned us away
let watchdog, retry, failures = 0;

function seatKey() {
  return `slotlab ${room.slice(0, 5).toUpperCase()}`;
}

// A browser that blocks storage throws. The seat then lasts until a reload.
function recall() {
  try { return localStorage.getItem(seatKey()); } catch { return null; }
}

function remember(newToken) {
  token = newToken;
  try { token ? localStorage.setItem(seatKey(), token) : localStorage.removeItem(seatKey()); } catch {}
}

function connect() {
  hangUp();
  wanted = true;
  socket = new WebSocket(new URL("play", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => send(token ? { type: "resume", token } : { type: "join", room, name: byId("name").value });
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = reconnect;
  watchdog = setTimeout(reconnect, ANSWER_MS * (1 + Math.min(failures, 3)));
}

function hangUp() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = view = null;
  invite(false, true);
}

function reconnect() {
  hangUp();
  showTrouble(token ? TROUBLES.reconnecting : TROUBLES.unreachable);
  retry = setTimeout(connect, Math.min(++failures * 300, 2000) * (0.5 + Math.random()));
}

function send(message) {
  socket.send(JSON.stringify(message));
}

function expectAnswer() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, ANSWER_MS);
}

function ping() {
  send({ type: "ping" });
  expectAnswer();
}

function hear(message) {
  if (message.type === "welcome") {
    remember(message.token);
    history.replaceState(null, "", `?room=${encodeURIComponent(room)}`);
    byId("me").textContent = message.name;
  } else if (message.type === "view") {
    take(message);
  } else {
    hangUp();
    wanted = false;
    showTrouble(message.text);
    if (message.reason === "unknown") remember(null);
    if (message.reason !== "removed") showDoor(message.reason !== "elsewhere");
  }
}

function take(news) {
  const first = !view;
  view = news;
  failures = 0;
  unanswered = unanswered.filter((each) => canPull() && each.heat === view.heat && each.n > view.n);
  if (first) unanswered.forEach(send);
  showTrouble("");
  showView(view, pull);
  invite(canPull(), ["lobby", "paused", "ended"].includes(view.phase));
  clearTimeout(watchdog);
  watchdog = unanswered.length ? setTimeout(reconnect, ANSWER_MS) : setTimeout(ping, QUIET_MS);
}

function canPull() {
  return view?.phase === "playing" && !view.finished;
}

function pull(machine) {
  if (!canPull() || unanswered.length >= MOST_UNANSWERED) return;
  const n = view.n + unanswered.length + 1;
  if (n > shown.whole.pulls) return;
  if (!unanswered.length) expectAnswer();
  unanswered.push({ type: "pull", heat: view.heat, n, machine });
  send(unanswered[unanswered.length - 1]);
  spin(machine);
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  room = byId("code").value.replace(/\s/g, "") || room;
  token = recall() || token;
  if (!room) showTrouble(TROUBLES.noCode);
  else if (!socket) connect();
});
addEventListener("offline", () => wanted && reconnect());
addEventListener("online", () => wanted && connect());
document.addEventListener("visibilitychange", () => {
  if (wanted && !document.hidden) view ? ping() : connect();
});
addEventListener("keydown", (event) => {
  if (/^[1-9]$/.test(event.key) && !event.ctrlKey && !event.metaKey) shown.buttons[event.key - 1]?.click();
});

if (token) connect();
else showDoor(!room);
