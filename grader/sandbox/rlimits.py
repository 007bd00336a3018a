"""The kernel's limits on a process."""


def set_limits(pid: int, limits: dict[int, int]) -> None:
    """Fix each limit for good, at this process's own ceiling if that is lower."""
    import resource

    for kind, wanted in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.prlimit(pid, kind, (limit, limit))
