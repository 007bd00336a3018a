"""Sorts every pair into one of four kinds, which gives the same index by another formula."""


def adjusted_rand(a, b):
    i, j = np.triu_indices(len(a), 1)
    neither, second, first, both = np.bincount(2 * (a[i] == a[j]) + (b[i] == b[j]), minlength=4)
    if first == second == 0:
        return 1
    spread = (both + first) * (first + neither) + (both + second) * (second + neither)
    return 2 * (both * neither - first * second) / spread
