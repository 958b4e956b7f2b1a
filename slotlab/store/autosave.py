"""Keeps the game being played in the library, and keeps it playable when the library fails."""

import time
from collections.abc import Callable
from contextlib import suppress

from slotlab.model.game import HumanGame
from slotlab.store.database import LibraryError
from slotlab.store.library import Bookmark, Library
from slotlab.text.messages import tr

_RETRY_SECONDS = 2  # a locked library makes each attempt wait, and every pull would feel that


class Autosave:
    """Saves the game in play after each pull, and catches up once a failing library recovers."""

    def __init__(self, library: Library, warn: Callable[[str], object]) -> None:
        self._library, self._warn = library, warn
        self._game: HumanGame | None = None
        self._saved: Bookmark | None = None
        self._left_unsaved: list[tuple[HumanGame, Bookmark | None]] = []  # earlier games, while the library fails
        self._failed_at: float | None = None

    def follow(self, game: HumanGame, saved: Bookmark | None = None) -> None:
        self.flush()
        if self._game and self._is_behind:
            self._left_unsaved.append((self._game, self._saved))
        self._game, self._saved = game, saved
        if saved is None and game.scenario.seed is not None:
            with suppress(LibraryError):  # the first save says what is wrong
                game.replay |= self._library.has_seen(game.deal)
                if game.open_book:
                    self._library.note_seen(game.deal)

    def note_export(self) -> None:
        """An export shows the odds, so it takes an unfinished game out of the rankings."""
        if self._game and not self._game.finished:
            self._game.exported = True
            with suppress(LibraryError):  # the next save carries the mark
                if self._saved:
                    self._library.note_export(self._saved.id)

    def save(self) -> None:
        """After every pull."""
        resting = self._failed_at is not None and time.monotonic() < self._failed_at + _RETRY_SECONDS
        if not resting or (self._game and self._game.finished):
            self.flush()

    def flush(self) -> None:
        """Saves every round not yet saved, so that a library that recovers has lost nothing."""
        try:
            while self._left_unsaved:
                self._library.save(*self._left_unsaved[0])
                del self._left_unsaved[0]
            if self._game and self._is_behind:
                self._saved = self._library.save(self._game, self._saved)
            self._failed_at = None
        except LibraryError as error:
            if self._failed_at is None:
                self._warn(
                    tr(
                        "{error} You can play on, but games are not being saved. File ▸ Export still works.",
                        error=error,
                    )
                )
            self._failed_at = time.monotonic()

    @property
    def _is_behind(self) -> bool:
        return self._game is not None and self._game.rounds != (self._saved.rounds if self._saved else 0)
