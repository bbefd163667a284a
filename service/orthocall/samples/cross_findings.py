"""True crosses, selfs and wrong parents, in words. A child is not blamed for a parent's mislabelled tube."""

from collections import defaultdict

import numpy as np

from orthocall.samples.findings import Findings, share
from orthocall.samples.parentage import OTHER_FATHER, OTHER_MOTHER, SELF_OF_FATHER, SELF_OF_MOTHER, STRANGERS
from orthocall.samples.profiles import Mask
from orthocall.samples.sheet import NOBODY
from orthocall.samples.study import Study


def check_crosses(study: Study, findings: Findings, is_mislabelled: Mask) -> None:
    pedigree = study.pedigree
    findings.parentage = {sample: "cannot_tell" for sample, names in enumerate(pedigree.names) if any(names)}
    trios = pedigree.trios
    is_wrong_tube = is_mislabelled[study.consensus.leader] & (study.consensus.tubes == 1)
    refused: defaultdict[int, list[int]] = defaultdict(list)
    figures = (trios.best, trios.is_excluded, trios.is_confirmed, trios.misfits, trios.compared, trios.informative)
    for child, parents, best, is_excluded, is_confirmed, misfits, compared, informative in zip(
        *(column.tolist() for column in (pedigree.children, pedigree.parents.T, *figures)), strict=True
    ):
        mother, father = names = pedigree.names[child]
        tested = " and ".join(name for name, parent in zip(names, parents, strict=True) if parent != NOBODY)
        if not is_excluded:
            fit = f"fits {tested} at {share(compared - misfits, compared)}"
            if is_confirmed:
                findings.parentage[child] = "parent_fits" if NOBODY in parents else "true_cross"
            elif NOBODY not in parents:
                fit += f", and they differ at {informative}"
            if compared:
                findings.remarks[child].append(fit if is_confirmed else f"{fit}: not enough to tell")
            continue
        misfit = f"does not fit {tested} at {share(misfits, compared)}"
        if best in (SELF_OF_MOTHER, SELF_OF_FATHER):
            findings.parentage[child] = "selfed"
            findings.add(
                child, "selfed", f"fits a self of {mother if best == SELF_OF_MOTHER else father}, and {misfit}"
            )
            continue
        sides = {OTHER_MOTHER: [0], OTHER_FATHER: [1], STRANGERS: [0, 1]}[best]
        blamed = [parents[side] for side in sides if parents[side] != NOBODY]
        if is_wrong_tube[blamed].all() and not is_mislabelled[child]:
            findings.remarks[child].append(f"{misfit}, but the fault seems to be with the parent's tube")
            continue
        findings.parentage[child] = "parent_excluded"
        roles = (f"{names[side]} is not its {('mother', 'father')[side]}" for side in sides if parents[side] != NOBODY)
        findings.add(child, "parent_excluded", f"{' and '.join(roles)}: it {misfit}")
        for parent in blamed if not is_mislabelled[child] else ():
            refused[parent].append(child)
    _check_parents(study, findings, refused)


def _check_parents(study: Study, findings: Findings, refused: dict[int, list[int]]) -> None:
    """A parent that nothing vouches for may itself be the wrong tube."""
    pedigree = study.pedigree
    trios = pedigree.trios
    is_vouched = np.append(study.agreement.agreeing > 1, True)
    is_vouched[study.sheet.individual[pedigree.children[trios.is_confirmed]]] = True
    is_vouched[pedigree.parents[0, ~trios.is_excluded | np.isin(trios.best, (SELF_OF_MOTHER, OTHER_FATHER))]] = True
    is_vouched[pedigree.parents[1, ~trios.is_excluded | np.isin(trios.best, (SELF_OF_FATHER, OTHER_MOTHER))]] = True
    for parent, children in refused.items():
        if not is_vouched[parent]:
            evidence = f"is not the parent of {findings.name(children)}, and no relative or replicate confirms its name"
            findings.add(int(study.consensus.leader[parent]), "parent_excluded", evidence)
