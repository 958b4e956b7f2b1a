// Keeps the line to the server through reloads, sleep and lost Wi-Fi, and accounts for every tap.

const ANSWER_MS = 4000; // a connection that owes an answer for this long is dead, whatever it says
const QUIET_MS = 10000;
const KNOCK_MS = 3000; // between tries at a seat that was refused, but may come back
const MISSED_MS = 8000; // for which lost taps are reported, once the line is back
const MOST_UNANSWERED = 20;
const TROUBLES = byId("trouble").dataset; // the server words them in the page

let socket = null;
let view = null; // the latest
let live = false; // this connection has had a view
let unanswered = []; // pulls, to be sent again if the line drops
let missed = 0; // taps that will never count
let refusal = null; // the server's last word, while it stands
let wanted = false; // false until the student joins, and while it is their move
let watchdog, retry, forgive, failures = 0;

function connect() {
  hangUp();
  wanted = true;
  socket = new WebSocket(new URL(`play?language=${document.documentElement.lang}`, location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => {
    send(greeting(byId("name").value));
    expectAnswer();
  };
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = reconnect;
  expectAnswer();
}

function hangUp() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  live = false;
  invite(false);
}

function reconnect() {
  hangUp();
  write("trouble", refusal?.text || (seat.token ? TROUBLES.reconnecting : TROUBLES.unreachable));
  byId("join").disabled = false;
  retry = setTimeout(connect, (refusal ? KNOCK_MS : Math.min(++failures * 300, 2000)) * (0.5 + Math.random()));
}

function send(message) {
  socket.send(JSON.stringify(message));
}

// It is more patient after each failure, so that a line which is only slow gets through.
function expectAnswer() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, ANSWER_MS * (1 + Math.min(failures, 3)));
}

function ping() {
  send({ type: "ping" });
  expectAnswer();
}

function hear(message) {
  if (message.type === "welcome") {
    keepSeat(message.token);
    write("me", message.name);
  } else if (message.type === "view") {
    take(message);
  } else {
    takeRefusal(message);
  }
}

function take(news) {
  const answered = unanswered.filter((each) => each.heat === news.heat && each.n <= news.n);
  const waiting = unanswered.filter((each) => !answered.includes(each)), wasLive = live;
  [view, live, refusal, failures] = [news, true, null, 0];
  unanswered = waiting.filter((each) => isPlaying() && each.heat === view.heat);
  if (!wasLive) unanswered.forEach(send);
  write("trouble");
  showView(view, pull);
  showSpinning(unanswered.map((each) => each.machine));
  answered.forEach((each) => land(each.machine));
  const lost = view.finished ? 0 : waiting.length - unanswered.length;
  if (lost || !wasLive) miss(lost);
  invite(isPlaying());
  clearTimeout(watchdog);
  watchdog = unanswered.length ? setTimeout(reconnect, ANSWER_MS) : setTimeout(ping, QUIET_MS);
}

// The token outlives a refusal: the instructor may restore the student, or reopen their class.
function takeRefusal(message) {
  const { reason } = message, isNews = reason !== refusal?.reason;
  const keepsReveal = reason === "closed" && view?.phase === "revealed";
  [refusal, unanswered, missed, view] = [message, [], 0, null];
  reconnect();
  if (reason === "join" || reason === "elsewhere") {
    hangUp();
    wanted = false;
  }
  if (reason === "removed" || reason === "closed") {
    byId("door").hidden = true;
    if (!keepsReveal) hideGame();
  } else if (isNews) {
    showDoor({ needsCode: reason !== "elsewhere", seatTaken: reason === "elsewhere" });
  }
}

function isPlaying() {
  return view?.phase === "playing" && !view.finished;
}

function pull(machine) {
  if (!isPlaying()) return;
  const n = view.n + unanswered.length + 1;
  if (n > shown.whole.pulls) return;
  if (!live || unanswered.length >= MOST_UNANSWERED) return miss(1);
  if (!unanswered.length) expectAnswer();
  unanswered.push({ type: "pull", heat: view.heat, n, machine });
  send(unanswered[unanswered.length - 1]);
  showSpinning(unanswered.map((each) => each.machine));
}

function miss(taps) {
  missed += taps;
  write("missed", missed ? byId("missed").dataset.words.replace("{count}", missed) : "");
  clearTimeout(forgive);
  if (live && missed) forgive = setTimeout(() => miss(-missed), MISSED_MS);
}

function join() {
  chooseRoom(byId("code").value.replace(/\s/g, "") || seat.room);
  if (!seat.room) return write("trouble", TROUBLES.noCode);
  refusal = null;
  byId("join").disabled = true;
  write("trouble", TROUBLES.joining);
  connect();
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  join();
});
byId("stranger").addEventListener("click", () => {
  keepSeat(null);
  write("trouble");
  showDoor({});
});
addEventListener("offline", () => wanted && reconnect());
addEventListener("online", () => wanted && connect());
document.addEventListener("visibilitychange", () => {
  if (wanted && !document.hidden) live ? ping() : connect();
});
addEventListener("keydown", (event) => {
  if (/^[1-9]$/.test(event.key) && !event.ctrlKey && !event.metaKey) buttons[event.key - 1]?.click();
});

if (seat.token) join();
else showDoor({ needsCode: !seat.room });
