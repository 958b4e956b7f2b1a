"""The connected phones: what they ask of the room, and what each is still to be told."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from gettext import NullTranslations
from time import monotonic

from aiohttp import WSMsgType, web

from slotlab.classroom.rules.phone_view import view_of
from slotlab.classroom.rules.room import Room, Student
from slotlab.classroom.server.options import Options
from slotlab.classroom.server.protocol import LONGEST_MESSAGE, Join, Message, Pull, Resume, read_message, write_message
from slotlab.text.errors import InputError
from slotlab.text.languages import best_language, catalogue_of
from slotlab.text.messages import tr, tr_later, worded_by

_UNREAD_BYTES = 500_000  # a phone that is this far behind has stopped reading
_RESUME_COST = 10  # it is answered with a whole view
_TURN = 100  # phones


class TokenBucket:
    """A rate limit that allows a burst of `most`, and then `each_second`."""

    def __init__(self, most: float, each_second: float) -> None:
        self._most, self._rate = most, each_second
        self._left, self._counted = most, monotonic()

    def spend(self, cost: float = 1) -> bool:
        """False, and nothing is spent, if there is not enough."""
        now = monotonic()
        self._left, self._counted = min(self._most, self._left + (now - self._counted) * self._rate), now
        if enough := self._left >= cost:
            self._left -= cost
        return enough


class Phone:
    """One WebSocket connection, its language, and what it was last sent."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, words: NullTranslations) -> None:
        self.socket, self.transport, self.words = socket, transport, words
        self.student = 0  # none yet
        self.heard = monotonic()
        self.welcome: str | None = None
        self.shown: tuple[object, int] = (None, 0)  # the state of the room, and the pulls, in its last view
        transport.set_write_buffer_limits(100 * _UNREAD_BYTES)  # so that sending never waits

    async def send(self, text: str) -> None:
        if self.transport.get_write_buffer_size() > _UNREAD_BYTES:
            self.transport.abort()
        with suppress(ConnectionError):
            await self.socket.send_str(text)

    async def turn_away(self, reason: str, text: str) -> None:
        await self.send(write_message("refused", reason=reason, text=self.words.gettext(text)))
        self.transport.close()


class Phones:
    """Every connection to a room. It seats them, passes on their pulls, and sends their views."""

    def __init__(
        self, room: Room, options: Options, on_change: Callable[[], None], on_error: Callable[[InputError], None]
    ) -> None:
        self._room, self._options, self._on_change, self._on_error = room, options, on_change, on_error
        self.seated: dict[int, Phone] = {}
        self._owed: set[Phone] = set()  # a view, once the room is saved
        self._guesses = TokenBucket(30, 1)  # shared by everyone, since a class may share one address
        self._chatter: dict[int, TokenBucket] = defaultdict(lambda: TokenBucket(100, 10))  # by seat

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, max_msg_size=LONGEST_MESSAGE, autoping=False)
        await socket.prepare(request)
        assert request.transport
        # The page names its language, since not every browser sends Accept-Language with a WebSocket.
        code = best_language([request.query.get("language", "")], self._options.language)
        phone = Phone(socket, request.transport, catalogue_of(code, self._options.skin))
        try:
            async for frame in socket:
                message = read_message(frame.data) if frame.type == WSMsgType.TEXT else None
                if frame.type == WSMsgType.PING and self._chatter[phone.student].spend():
                    await socket.pong(frame.data)  # a proxy's; answered here so that it counts
                elif message is None or not await self._hear(phone, message):
                    break
        finally:
            phone.transport.close()
            self._owed.discard(phone)
            if self.seated.get(phone.student) is phone:
                del self.seated[phone.student]
        return socket

    def owe_everyone(self) -> None:
        self._owed.update(phone for phone in self.seated.values() if phone.shown[0] != self._state(phone))

    async def owe_everyone_in_turns(self) -> None:
        """For news that can wait a moment, so that a large room does not hold up the loop."""
        students = list(self.seated)
        for first in range(0, len(students), _TURN):
            self._owed.update(self.seated[each] for each in students[first : first + _TURN] if each in self.seated)
            self._on_change()
            await asyncio.sleep(0.03)

    async def tell(self) -> None:
        """Call it straight after a save. Every message is written before any is sent, so none is ahead of the disk."""
        owed, self._owed = self._owed, set()
        removed = [phone for phone in owed if phone.student not in self._room.present]
        news = [(phone, text) for phone in owed.difference(removed) for text in self._news_for(phone)]
        for phone, text in news:
            await phone.send(text)
        for phone in removed:
            await phone.turn_away("removed", tr_later("The instructor has removed you from this class."))

    async def say_goodbye(self) -> None:
        for phone in list(self.seated.values()):
            await phone.turn_away("closed", tr_later("The instructor has closed the room."))

    def _state(self, phone: Phone) -> object:
        return self._room.heat, self._room.heat.phase, phone.student in self._room.present

    def _news_for(self, phone: Phone) -> list[str]:
        state, (before, since) = self._state(phone), phone.shown
        with worded_by(phone.words):
            view = view_of(self._room, phone.student, since if state == before else None)
        welcome, phone.welcome, phone.shown = phone.welcome, None, (state, view["n"])
        return [*filter(None, [welcome]), write_message("view", **view)]

    async def _hear(self, phone: Phone, message: Message) -> bool:
        """False ends the connection."""
        phone.heard = monotonic()
        if not phone.student:
            return isinstance(message, Join | Resume) and await self._admit(phone, message)
        if self.seated.get(phone.student) is not phone or isinstance(message, Join | Resume):
            return False
        pulled = isinstance(message, Pull) and self._pull(phone.student, message)
        self._owed.add(phone)
        self._on_change()
        return pulled or self._chatter[phone.student].spend()  # real pulls are free, since they run out

    def _pull(self, student: int, pull: Pull) -> bool:
        try:
            return self._room.pull(student, pull.heat, pull.n, pull.machine - 1)
        except InputError as error:
            self._on_error(error)
            return False

    async def _admit(self, phone: Phone, message: Join | Resume) -> bool:
        try:
            with worded_by(phone.words):
                student, token = self._seat_for(message)
        except InputError as error:
            await phone.turn_away("join" if isinstance(message, Join) else "unknown", str(error))
            return False
        if not self._chatter[student.number].spend(_RESUME_COST):
            return False
        earlier = self.seated.get(student.number)
        phone.student, self.seated[student.number] = student.number, phone
        phone.welcome = write_message("welcome", token=token, name=student.name)
        self._owed.add(phone)
        self._on_change()
        if earlier:
            await earlier.turn_away("elsewhere", tr_later("Your seat is open in another tab or browser."))
        return True

    def _seat_for(self, message: Join | Resume) -> tuple[Student, str]:
        room = self._room
        if student := room.student_with(message.token):
            return student, message.token
        if isinstance(message, Resume):
            raise InputError(tr("Another class is open here now. To join it, scan its code or type it."))
        given = "".join(message.room.split()).upper().encode(errors="replace")
        # The QR code's long secret cannot be guessed, so it works even while someone is guessing at the short one.
        if not secrets.compare_digest(given, room.admission.secret.encode()):
            if not self._guesses.spend():
                raise InputError(tr("Too many wrong codes. Scan the QR code, or try again in a few seconds."))
            if not secrets.compare_digest(given, room.code.encode()):
                raise InputError(tr("That is not this room's code. Check the screen."))
            self._guesses.spend(-1)
        return room.join(message.name, message.simulated, message.token)
