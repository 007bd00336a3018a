"""How both models' graphs are run."""

import os
from pathlib import Path

import onnxruntime

MAX_THREADS = 4


def load_graph(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Half of the cores at most, and none while idle, so that code grading always has the rest.
    options.intra_op_num_threads = max(1, min(MAX_THREADS, (os.cpu_count() or 1) // 2))
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Optimising takes longer than it saves on an answer. Unpacked weights stay mapped from
    # their file, so that every process shares one copy.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.disable_prepacking", "1")
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
