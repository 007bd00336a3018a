"""Confines and runs code. Nothing else in the project executes what people submit.

    with Sandbox() as sandbox, sandbox.start(frozenset(), Limits()) as child:
        loaded = child.load(source, given="import numpy as np")
        outcome = child.call("draw", points, 3, Rng(0), cpu_seconds=0.5)
        for outcome in child.calls([Call("draw", (points, 1, Rng(0))), ...]):
            ...
        draws = child.repeat("draw", points, 3, Rng(0), times=2000).value

Whatever the code does, the result is an `Outcome`. Only a failure of ours raises. An outcome is
the code's own word: it is plain and bounded, but only the limits are measured from outside.

Three kinds of process take part. The *host* uses this package. It starts one *fork server* for
each set of packages, which imports them once and never sees anybody's code. The server forks a
*child* for each job, which confines itself and then talks to the host alone. The code of the last
two is in `inside`, and `wire` states the protocol.
"""

from grader.sandbox.child import Child
from grader.sandbox.codec import Encoded, Rng, TooLarge, Unsupported, decode, encode
from grader.sandbox.outcome import Call, Error, Frame, Limits, Outcome
from grader.sandbox.packages import PACKAGES
from grader.sandbox.pool import Sandbox
from grader.sandbox.support import SandboxFault, SandboxUnavailable, unavailable_reason
from grader.sandbox.wire import Ending

__all__ = [
    "PACKAGES",
    "Call",
    "Child",
    "Encoded",
    "Ending",
    "Error",
    "Frame",
    "Limits",
    "Outcome",
    "Rng",
    "Sandbox",
    "SandboxFault",
    "SandboxUnavailable",
    "TooLarge",
    "Unsupported",
    "decode",
    "encode",
    "unavailable_reason",
]
