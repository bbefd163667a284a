"""The garbage collector's pace, in processes that are Orthocall's own."""

import gc


def collect_garbage_seldom() -> None:
    """Imports and wells make many objects and few cycles, which the usual pace searches again and again."""
    gc.set_threshold(100_000)
