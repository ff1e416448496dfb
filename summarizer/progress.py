"""How long work reports where it is."""

from collections.abc import Callable

# Called with the share done (0 to 1) and what is under way. It raises to cancel the work, so call it often.
# Anyone who may see a run's scores sees the step, so it must not name a training topic.
Progress = Callable[[float, str], None]


def silent(share: float, step: str) -> None:
    """Report nothing."""
