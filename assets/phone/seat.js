// The student's seat: a room, and the token that gets back to it.
// The address holds the token too, because that is all that "Open in browser" takes out of a QR scanner.

const ASKED = "slotlab asked"; // the token of a join that has had no answer yet
const seat = { room: new URLSearchParams(location.search).get("room") || "", token: null, asked: recall(ASKED) };
seat.token = recall(seatKey()) || new URLSearchParams(location.hash.slice(1)).get("seat");

function seatKey() {
  return `slotlab ${seat.room.slice(0, 5).toUpperCase()}`;
}

// A browser that blocks storage throws. The address then keeps the seat.
function recall(key) {
  try { return localStorage.getItem(key); } catch { return null; }
}

function store(key, value) {
  try { value ? localStorage.setItem(key, value) : localStorage.removeItem(key); } catch {}
}

function keepSeat(token) {
  Object.assign(seat, { token, asked: null });
  store(seatKey(), token);
  store(ASKED, null);
  history.replaceState(null, "", `?room=${encodeURIComponent(seat.room)}${token ? `#seat=${token}` : ""}`);
}

function chooseRoom(room) {
  if (room === seat.room) return;
  seat.room = room;
  seat.token = recall(seatKey());
}

// The phone makes its own token, so that a join which is sent twice takes one seat.
function greeting(name) {
  if (seat.token) return { type: "resume", token: seat.token };
  seat.asked ||= [...crypto.getRandomValues(new Uint8Array(18))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  store(ASKED, seat.asked);
  return { type: "join", room: seat.room, name, token: seat.asked };
}
