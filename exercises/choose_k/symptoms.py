import numpy as np


def always_the_last(returned, expected, X, ks, seed):
    """Where you are wrong, you return the last candidate in the list. When you find a better score,
    do you remember the score as well as its k?"""
    return returned == ks[-1]


def always_the_first(returned, expected, X, ks, seed):
    """Where you are wrong, you return the first candidate in the list. Check that each candidate
    is clustered with its own k, and that its score is compared."""
    return returned == ks[0]


def always_the_smallest(returned, expected, X, ks, seed):
    """Where you are wrong, you return the smallest candidate. Check that you compare mean
    silhouettes, and not inertias or the candidates themselves."""
    return returned == min(ks)


def position_returned(returned, expected, X, ks, seed):
    """You return the winner's position in `ks`. Return the candidate itself."""
    return returned == list(ks).index(expected)


def position_plus_offset(returned, expected, X, ks, seed):
    """You work out k from the winner's position, as if the candidates counted up in steps of one.
    They can have gaps, and come in any order."""
    return returned - list(ks).index(expected) in (1, 2, min(ks), ks[0])


def score_returned(returned, expected, X, ks, seed):
    """You return a score. Return the candidate that earned it."""
    return isinstance(returned, float) and abs(returned) <= 1


def several_values(returned, expected, X, ks, seed):
    """You return several values. Return only the winning k."""
    return isinstance(returned, tuple | list | dict | np.ndarray)


def not_a_candidate(returned, expected, X, ks, seed):
    """You return a k that is not in `ks`. Only the candidates may be chosen, not the numbers
    between or around them."""
    return returned is not None and returned not in ks


def order_assumed(returned, expected, X, ks, seed):
    """Your function is right only while `ks` is in rising order. Keep each score with its own
    candidate."""
    return list(ks) != sorted(ks)


def last_not_tried(returned, expected, X, ks, seed):
    """You go wrong only when the last candidate is the winner. Does your loop reach it?"""
    return returned in (*ks, None) and expected == ks[-1]


def first_not_tried(returned, expected, X, ks, seed):
    """You go wrong only when the first candidate is the winner. Is it scored, and kept as the best
    so far?"""
    return returned in (*ks, None) and expected == ks[0]
