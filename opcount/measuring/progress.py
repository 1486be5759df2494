"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Takes what is being done, and the share of the work that is finished.
Progress = Callable[[str, float], None]


def no_progress(activity: str, share: float) -> None:
    pass


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[activity]}", markup=False),
    )
    # Drawing from a thread of its own would disturb the timings.
    with progress.Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task(title, total=1, activity="")
        yield lambda activity, share: bar.update(task, completed=share, activity=activity, refresh=True)
