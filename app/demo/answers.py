"""What the sample learners hand in. All of it is invented."""

import random

from app.catalogue import versions
from app.models.exercises import Version
from grader.folder import Kind
from grader.quiz import Built
from grader.quiz.format import Form

UNDIAGNOSED = """def sqdist(X, C):
    D = np.zeros((len(X), len(C)))
    for i in range(len(X)):
        for j in range(len(C)):
            D[i, j] = sum(t * (X[i, t] - C[j, t]) ** 2 for t in range(X.shape[1]))
    return D
"""
"""A slip that the bundled exercise does not know, for the instructor to name."""

BORROWED = """def lloyd(X, k, seed):
    picks = np.random.default_rng(seed).choice(len(X), k, replace=False)
    {centres} = [X[row].astype(float) for row in picks]
    {old} = None
    for {turn} in range(300):
        # {remark}
        {new} = [int(np.argmin([np.dot(x - c, x - c) for c in {centres}])) for x in X]
        if {new} == {old}:
            break
        for cluster in sorted(set({new})):
            {members} = [x for x, label in zip(X, {new}) if label == cluster]
            {centres}[cluster] = sum({members}) / len({members})
        {old} = list({new})
    gaps = [x - {centres}[label] for x, label in zip(X, {new})]
    return np.array({new}), float(sum(np.dot(gap, gap) for gap in gaps))
"""
_NAMES = ("centres", "old", "turn", "new", "members", "remark")
LOOKALIKES = [
    BORROWED.format_map(dict(zip(_NAMES, names, strict=True)))
    for names in [
        ("centres", "previous", "turn", "labels", "members", "Find each nearest centre."),
        ("mu", "last", "it", "z", "points", "assignment step"),
    ]
]
"""One answer under two sets of names, for the similarity report."""

WRITTEN = [
    "Usually yes, above all when the units differ. Otherwise the feature with the largest range "
    "dominates the distance. I would not scale map coordinates, which already share a unit.",
    "Yes, I would standardise first, because income would swamp age in the distances.",
    "There is no need: k-means does not depend on the scale of the features.",
    "Mostly. Big numbers count for more than small ones. Pixels are all alike, so leave those.",
]


def attempts(version: Version, variant: int, skill: float, rng: random.Random) -> list[str]:
    """One learner's, in order. The higher the skill, the sooner the right one comes."""
    built = versions.built_of(version)
    if version.exercise.kind == Kind.QUIZ:
        return [_choice(built, variant, rng.random() < skill, rng)]
    wrong = [mistake.source for mistake in built.mistakes[:4]]
    wrong += [UNDIAGNOSED] * 2 * (version.exercise.slug == "sqdist")
    tried = [source for source in rng.sample(wrong, 3) if rng.random() > skill]
    return tried if tried and rng.random() > skill + 0.2 else [*tried, built.solution]


def _choice(built: Built, variant: int, knows: bool, rng: random.Random) -> str:
    if built.form is Form.NUMBER:
        return f"{built.variant(variant).answer * (1 if knows else 2):g}"
    options = built.options(variant)
    return rng.choice([letter for letter, option in options.items() if option.right == knows])
