"""A progress bar on the terminal, for jobs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.4


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., None]]:
    """Yields a function to call with the share that is done and, optionally, a new label."""
    appear_at = time.monotonic() + _QUIET_SECONDS
    bar = None
    with ExitStack() as stack:

        def report(share: float, label: str = label) -> None:
            nonlocal bar
            if bar is None and sys.stderr.isatty() and time.monotonic() > appear_at:
                from rich.console import Console
                from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

                words = TextColumn("{task.description}", markup=False)  # it may hold a name
                columns = (words, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
                bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
                bar.add_task(label, total=1)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=share, description=label)

        yield report
