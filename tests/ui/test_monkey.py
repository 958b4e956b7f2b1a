"""Random use of the ordinary window. `scripts/benchmark monkey` goes on for far longer."""

import pytest
from monkey_support import Monkey
from support import scenario


@pytest.mark.parametrize("screen", ["play", "watch", "lab", "class", "history", "lesson", "desk", "long-game"])
def test_random_clicks_and_keys_crash_nothing(open_window, tmp_path, screen):
    window = open_window(scenario(pulls=10), size=(1024, 640))
    window.give_lesson() if screen == "lesson" else window.go_to(screen)
    monkey = Monkey(window, tmp_path, seed=screen)
    for _ in monkey.run(100):
        assert window.isVisible()
    assert not monkey.crashes, "\n\n".join(monkey.crashes.values())


def test_the_monkey_reports_a_bug_but_not_a_message(open_window, tmp_path, monkeypatch):
    window = open_window(screen="watch")
    monkey, steps = Monkey(window, tmp_path, seed=1), iter([window.current.export, window.current.forward.click])
    monkeypatch.setattr(monkey, "_step", lambda: next(steps)())
    monkeypatch.setattr(window.current.playback, "glide_to_end", lambda: 1 / 0)
    run = monkey.run(2)
    next(run)
    assert "nothing to export" in window.notice.message.text() and not monkey.crashes
    list(run)
    assert "ZeroDivisionError" in "".join(monkey.crashes.values())
