"""SNP genotypes from two-dye fluorescence.

`orthocall.score` scores arrays in this process, and `orthocall.Client` talks to a server. Each is imported when it is
first used, so that neither pays for the other's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from orthocall.errors import InputError

if TYPE_CHECKING:
    from orthocall.client import ApiError, Client
    from orthocall.formats.readers.options import ReadOptions
    from orthocall.notebook import judge, score

__all__ = ["ApiError", "Client", "InputError", "ReadOptions", "judge", "score"]

_HOMES = {
    "ApiError": "client",
    "Client": "client",
    "ReadOptions": "formats.readers.options",
    "judge": "notebook",
    "score": "notebook",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
