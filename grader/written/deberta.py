"""Writes a DeBERTa-v3 classifier as an 8-bit ONNX graph, from its weights alone.

The publisher's weights are for PyTorch, and so is every exporter; that would be gigabytes to
install for one conversion. The graph reads several texts laid end to end, so that its matrix
products, which are nearly all of the work, never see padding. Only attention is padded.

Inputs, for T tokens in B texts of which the longest has L:

    tokens    (T,)    the vocabulary's ids
    padded    (B, L)  where in `tokens` each place of each text is; anything, past its end
    unpadded  (T,)    the inverse: where in the flattened (B, L) each token is
    mask      (B, 1, 1, L)  0 within a text, very negative past its end
    span      (2L-1,) the relative positions in use, each plus MAX_TOKENS
    offsets   (L, L)  for tokens i and j, where in `span` i - j is
"""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from grader.written.entailment import MAX_TOKENS

HEAD_SIZE = 64
EPSILON = 1e-7
PAGE = 4096
INPUTS = {"tokens": 1, "padded": 2, "unpadded": 1, "span": 1, "offsets": 2}


def convert(weights: Path, target: Path) -> None:
    """Writes `target`, and its large arrays beside it, where they can be mapped into memory."""
    with safe_open(weights, "np") as source, target.with_suffix(".data").open("wb") as data:
        graph = _Graph(source, data)
        results = graph.classify()
    inputs = [
        *(
            helper.make_tensor_value_info(n, TensorProto.INT64, [None] * d)
            for n, d in INPUTS.items()
        ),
        helper.make_tensor_value_info("mask", TensorProto.FLOAT, [None] * 4),
    ]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in results]
    nodes, constants = list(graph.nodes.values()), list(graph.constants.values())
    model = helper.make_model(
        helper.make_graph(nodes, "deberta", inputs, outputs, constants),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    onnx.save(model, target)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, source: Any, data: BinaryIO) -> None:
        self.source, self.data = source, data
        self.nodes: dict[str, onnx.NodeProto] = {}
        self.constants: dict[str, TensorProto] = {}
        self.names = set(source.keys())
        table = self.weight("deberta.encoder.rel_embeddings.weight")
        # Beyond MAX_TOKENS, distances share buckets. Up to it, each has its own row.
        table = table[len(table) // 2 - MAX_TOKENS : len(table) // 2 + MAX_TOKENS]
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1) + EPSILON)[:, None]
        scale, shift = self.parameters("deberta.encoder.LayerNorm")
        self.positions = table * scale + shift
        self.width = table.shape[1]

    def classify(self) -> tuple[str, str]:
        """Each text's logits, and each token's last state."""
        words = self.source.get_tensor("deberta.embeddings.word_embeddings.weight")
        x = self.node("Cast", self.node("Gather", words, "tokens"), to=TensorProto.FLOAT)
        x = self.normalise(x, "deberta.embeddings.LayerNorm")
        for layer in range(sum(name.endswith("query_proj.weight") for name in self.names)):
            x = self.layer(x, f"deberta.encoder.layer.{layer}")
        first = self.node("Gather", x, self.node("Gather", "padded", np.array(0), axis=1))
        pooled = self.gelu(self.node("Gemm", first, *self.parameters("pooler.dense"), transB=1))
        return self.node("Gemm", pooled, *self.parameters("classifier"), transB=1), x

    def layer(self, x: str, name: str) -> str:
        read = self.attend(x, f"{name}.attention.self")
        x = self.node("Add", x, self.dense(read, f"{name}.attention.output.dense"))
        x = self.normalise(x, f"{name}.attention.output.LayerNorm")
        wide = self.gelu(self.dense(x, f"{name}.intermediate.dense"))
        x = self.node("Add", x, self.dense(wide, f"{name}.output.dense"))
        return self.normalise(x, f"{name}.output.LayerNorm")

    def attend(self, x: str, name: str) -> str:
        """Scores are the sum of content on content, content on position and position on content."""
        query, key, value = (
            self.heads(self.dense(x, f"{name}.{part}_proj")) for part in ("query", "key", "value")
        )
        content = self.node("FusedMatMul", query, key, transB=1, domain="com.microsoft")
        offsets = self.node("Expand", "offsets", self.node("Shape", content))
        on_position = self.relative(query, f"{name}.key_proj", offsets, direction=1)
        on_content = self.relative(key, f"{name}.query_proj", offsets, direction=-1)
        on_content = self.node("Transpose", on_content, perm=[0, 1, 3, 2])
        scores = self.node("Sum", content, on_position, on_content, "mask")
        scores = self.node("Mul", scores, np.array((3 * HEAD_SIZE) ** -0.5, np.float32))
        read = self.node("MatMul", self.node("Softmax", scores), value)
        read = self.node("Transpose", read, perm=[0, 2, 1, 3])
        return self.node("Gather", self.reshape(read, -1, self.width), "unpadded")

    def heads(self, x: str) -> str:
        """(T, width) to (B, heads, L, HEAD_SIZE)."""
        x = self.reshape(self.node("Gather", x, "padded"), 0, 0, -1, HEAD_SIZE)
        return self.node("Transpose", x, perm=[0, 2, 1, 3])

    def relative(self, x: str, name: str, offsets: str, direction: int) -> str:
        """Each token's product with the projection of its distance from every other."""
        weight, bias = self.parameters(name)
        rows = (MAX_TOKENS + direction * np.arange(-MAX_TOKENS, MAX_TOKENS)) % (2 * MAX_TOKENS)
        table = (self.positions[rows] @ weight.T + bias).reshape(len(rows), -1, HEAD_SIZE)
        used = self.node("Gather", table.transpose(1, 0, 2), "span", axis=1)
        products = self.node("FusedMatMul", x, used, transB=1, domain="com.microsoft")
        return self.node("GatherElements", products, offsets, axis=3)

    def dense(self, x: str, name: str) -> str:
        """Each token is rounded on its own scale, so no text's result depends on its neighbours."""
        weight, bias = self.parameters(name)
        rounded, steps = in_eight_bits(weight)
        last = np.array([1])
        largest = self.node("ReduceMax", self.node("Abs", x), last)
        step = self.node("Div", largest, np.array(127, np.float32))
        one, middle = np.array(1, np.float32), np.array(128, np.uint8)
        x = self.node("QuantizeLinear", self.node("Div", x, step), one, middle)
        blocks = (slice(at, at + self.width) for at in range(0, len(steps), self.width))
        product = partial(self.node, "MatMulIntegerToFloat", x, domain="com.microsoft")
        # The runtime multiplies by a wide matrix at half the speed of its square blocks.
        parts = [product(rounded[:, block], one, steps[block], middle) for block in blocks]
        x = self.node("Concat", *parts, axis=1) if len(parts) > 1 else parts[0]
        return self.node("Add", self.node("Mul", x, step), bias)

    def normalise(self, x: str, name: str) -> str:
        return self.node("LayerNormalization", x, *self.parameters(name), epsilon=EPSILON)

    def gelu(self, x: str) -> str:
        return self.node("Gelu", x, domain="com.microsoft")

    def reshape(self, x: str, *shape: int) -> str:
        return self.node("Reshape", x, np.array(shape))

    def parameters(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self.source.get_tensor(name), np.float32)

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = _name(repr((operator, names, attributes)).encode())
        self.nodes.setdefault(result, helper.make_node(operator, names, [result], **attributes))
        return result

    def constant(self, array: NDArray[Any]) -> str:
        tensor = numpy_helper.from_array(array)
        tensor.name = _name(tensor.SerializeToString())
        if array.nbytes > 16 * PAGE:
            offset = self.data.seek(-self.data.tell() % PAGE, 1)
            self.data.write(tensor.raw_data)
            location = Path(self.data.name).name
            onnx.external_data_helper.set_external_data(tensor, location, offset, array.nbytes)
            tensor.ClearField("raw_data")
            # A cleared message keeps its memory for as long as it lives.
            tensor = TensorProto.FromString(tensor.SerializeToString())
        self.constants[tensor.name] = tensor
        return tensor.name


def in_eight_bits(weight: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The weights as whole numbers, transposed, and the step of each output's.

    Without VNNI, a processor adds neighbouring products in 16 bits, and clips the sum. Inputs reach
    255, so no two neighbours may add up to more than 128.
    """
    neighbours = weight[:, 1:] + weight[:, :-1]
    steps = np.maximum(np.abs(weight).max(axis=1), np.abs(neighbours).max(axis=1)) / 127
    return np.rint(weight / steps[:, None]).astype(np.int8).T, steps


def _name(content: bytes) -> str:
    """Equal nodes get equal names, and so are computed once."""
    return hashlib.sha256(content).hexdigest()[:14]
