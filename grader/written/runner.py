"""How both models' graphs are run."""

from pathlib import Path

import onnxruntime

THREADS = 2


def load_graph(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Few threads, which sleep between jobs, so that marking leaves the cores to code grading.
    options.intra_op_num_threads = THREADS
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Optimising takes longer than it saves on an answer. Unpacked weights stay mapped from
    # their file, so that every process shares one copy.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.disable_prepacking", "1")
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
