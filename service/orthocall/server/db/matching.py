"""Finding a name by a part of it, in any letter case and whatever spaces were typed."""

import re

import sqlalchemy as sa

from orthocall.server.db.database import is_postgres


def pattern_for(text: str) -> str:
    """A regular expression that Python and Postgres read alike."""
    return r"\s*".join("".join(map(_either_case, word)) for word in text.split())


def contains(connection: sa.Connection, text: str, *columns: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Whether any of the columns holds the text.

    LIKE is quick, but knows only the case of ASCII letters. Where that is not enough, the pattern checks its matches.
    """
    if not (words := text.split()):
        return sa.true()
    rough = "%".join(["", *("".join(map(_for_like, word)) for word in words), ""])
    is_exact = len(words) == 1 and not any(map(_has_foreign_case, text))
    tests = []
    for column in columns:
        like = (sa.func.lower(column) if is_postgres(connection) else column).like(rough, "\\")
        tests.append(like if is_exact else like & column.regexp_match(pattern_for(text)))
    return sa.or_(*tests)


def _cases(letter: str) -> list[str]:
    forms = (
        letter,
        letter.lower(),
        letter.upper(),
        letter.upper().lower(),
        letter.lower().replace("\u03c3", "\u03c2"),
    )  # Sigma has three.
    return sorted({form for form in forms if len(form) == 1})


def _has_foreign_case(letter: str) -> bool:
    return not letter.isascii() and len(_cases(letter)) > 1


def _either_case(letter: str) -> str:
    return f"[{''.join(cases)}]" if len(cases := _cases(letter)) > 1 else re.escape(letter)


def _for_like(letter: str) -> str:
    if letter.isascii():
        return "\\" * (letter in "%_\\") + letter.lower()
    return "_" if _has_foreign_case(letter) else letter
