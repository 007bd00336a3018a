"""Labels, up to renaming."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from grader.checks.arrays import Floats, counted


def same_partition(returned: Floats, expected: Floats, fixed: int | None = None) -> str | None:
    """The label `fixed`, such as -1 for noise, cannot be renamed."""
    if (returned != np.round(returned)).any():
        return "labels must be whole numbers"
    if fixed is not None and (strays := int(((returned == fixed) != (expected == fixed)).sum())):
        return f"whether the label is {fixed} is wrong for {counted(strays, 'item')}"
    ours, theirs = expected.ravel().tolist(), returned.ravel().tolist()
    wanted, found = len(set(ours)), len(set(theirs))
    if wanted == found == len(set(zip(ours, theirs, strict=True))):
        return None
    if wanted != found:
        return f"expected {counted(wanted, 'different label')}, but got {found:,}"
    moved = (rename(returned, expected) != expected).sum()
    verb = "is" if moved == 1 else "are"
    return f"{moved:,} of {expected.size:,} items {verb} grouped differently, in any numbering"


def rename(returned: Floats, expected: Floats) -> NDArray[np.float64]:
    """`returned`, with each label renamed to the free expected label that it overlaps most."""
    overlaps = Counter(zip(returned.ravel().tolist(), expected.ravel().tolist(), strict=True))
    names: dict[float, float] = {}
    taken = set()
    for theirs, ours in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
        if theirs not in names and ours not in taken:
            names[theirs] = ours
            taken.add(ours)
    spare = expected.max(initial=0) + 1
    renamed = [names.setdefault(label, spare + len(names)) for label in returned.ravel().tolist()]
    return np.reshape(renamed, returned.shape)
