"""What each well is for: from the file's own words, from its sample name, and from the user's patterns."""

import fnmatch
import re
from collections.abc import Mapping
from itertools import compress, count

from orthocall.errors import InputError
from orthocall.formats.readers.frame import Frame, quoted
from orthocall.formats.readers.headings import heading_key
from orthocall.formats.readers.layouts import Layout
from orthocall.schemas.fields import MAX_PLOIDY
from orthocall.schemas.wells import find_likely_blanks

MAX_PATTERNS = 200

# A role as a frame holds it: blank for a sample, and a control's dosage after a colon.
_SPELLINGS = {
    "": "|sample|unknown|unkn|unk",
    "ntc": "ntc|nc|negative|neg|negative control|neg ctrl|no template control|no template",
    "empty": "empty|blank|unused",
    "omit": "omit|omitted|exclude|excluded",
    "control": "control|positive|pos|pc|positive control|pos ctrl",
    "control:0": "pc allele 1|positive 1/1|positive control 1/1|positive control allele 1/allele 1",
    "control:1": "pc allele both|positive 1/2|positive control 1/2|positive control allele 1/allele 2",
    "control:2": "pc allele 2|positive 2/2|positive control 2/2|positive control allele 2/allele 2",
}
_ROLES = {heading_key(word): role for role, words in _SPELLINGS.items() for word in words.split("|")}
_ROLES |= {f"control{dosage}": f"control:{dosage}" for dosage in range(MAX_PLOIDY + 1)}
_ROLES_IN_CALLS = {"ntc": "ntc", "negativecontrolnc": "ntc", "negativecontrol": "ntc", "empty": "empty"}
# CFX numbers its replicates, as in Unkn-03.
_REPLICATE = re.compile(r"-\d\d+$")
_TRUTHS = dict.fromkeys(["true", "1", "1.0", "yes", "y", "wahr", "vrai"], True)
_TRUTHS |= dict.fromkeys(["false", "0", "0.0", "no", "n", "falsch", "faux"], False)


def parse_role(word: str) -> str:
    role = _ROLES.get(heading_key(word))
    if role is None:
        raise ValueError("is not a role. Use sample, ntc, empty, omit, control, or control:DOSAGE.")
    return role


def read_roles(frame: Frame, layout: Layout, exact: bool) -> None:
    """`exact` says that the file has a column of our own roles, which is then the last word on them."""
    if exact:
        frame["role"] = frame.convert("role", parse_role)
    else:
        roles = {word: _ROLES.get(heading_key(_REPLICATE.sub("", word))) for word in frame.distinct("role")}
        if unknown := [word for word, role in roles.items() if role is None]:
            frame.notes.append(f"Wells of type {quoted(unknown)} were read as samples.")
        frame["role"] = frame.convert("role", lambda word: roles[word] or "")
        calls = {call: _ROLES_IN_CALLS.get(heading_key(call)) for call in set(frame["vendor_call"])}
        _give_roles(frame, "vendor_call", {call: role for call, role in calls.items() if role})
        samples = set(frame["sample"])
        for pattern, role in {"NTC": "ntc", **layout.sample_roles}.items():
            marked = _give_roles(frame, "sample", dict.fromkeys(_matching(samples, pattern), role))
            frame.note_rows(marked, f"given the role {role}, for a name like {pattern!r}")
    for name, omitting in (("omit", True), ("include", False)):
        if frame.has(name):
            for row, truth in enumerate(frame.convert(name, _parse_truth)):
                if truth is omitting:
                    frame["role"][row] = "omit"


def apply_patterns(frame: Frame, patterns: Mapping[str, str]) -> None:
    if len(patterns) > MAX_PATTERNS:
        raise InputError(f"There are more than {MAX_PATTERNS} role patterns. Give the roles in a plate map.")
    roles: dict[str, str] = {}
    samples = set(frame["sample"] if patterns else ())
    for pattern, word in patterns.items():
        try:
            role = parse_role(word)
        except ValueError as problem:
            raise InputError(f"{word!r} {problem}") from None
        names = _matching(samples, pattern)
        if not names:
            frame.notes.append(f"No sample's name matches {pattern!r}.")
        roles = dict.fromkeys(names, role) | roles
    if (known := [name for name, role in roles.items() if ":" in role]) and not frame.is_constant("assay"):
        frame.notes.append(
            f"The known dosage of {quoted(known)} was given to every assay. If it differs between them, give a"
            " plate map with the columns sample, assay and role."
        )
    if roles:
        wells = zip(frame["sample"], frame["role"], strict=True)
        frame["role"] = [role if role == "omit" else roles.get(sample, role) for sample, role in wells]


def note_likely_blanks(frame: Frame) -> None:
    """They could be the names of real samples, so only the user can give them a role."""
    if names := find_likely_blanks(set(frame["sample"])):
        samples, roles = frame["sample"], frame["role"]
        if kept := [samples[row] for row in compress(count(), map(names.__contains__, samples)) if not roles[row]]:
            frame.notes.append(
                f"Wells named {quoted(kept)} were read as samples. If they have no DNA, give them a role, as"
                f" {kept[0]}=ntc."
            )


def _matching(samples: set[str], pattern: str) -> list[str]:
    # Square brackets are common in sample names, so only * and ? are special.
    expression = re.compile(fnmatch.translate(pattern.replace("[", "[[]")), re.IGNORECASE)
    return list(filter(expression.match, samples))


def _give_roles(frame: Frame, name: str, roles: Mapping[str, str]) -> list[int]:
    """Give the sample wells roles by their value in a column, and say which rows got one."""
    if not roles:
        return []
    values, current = frame[name], frame["role"]
    rows = [row for row in compress(count(), map(roles.__contains__, values)) if not current[row]]
    for row in rows:
        current[row] = roles[values[row]]
    return rows


def _parse_truth(word: str) -> bool | None:
    if word and word.lower() not in _TRUTHS:
        raise ValueError("is neither true nor false.")
    return _TRUTHS.get(word.lower())
