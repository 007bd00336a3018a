"""The graph against DeBERTa's definition, written plainly, on a small model of random weights."""

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

from grader.written.deberta import convert, in_eight_bits
from grader.written.entailment import MAX_TOKENS, _inputs
from grader.written.runner import load_graph

WIDTH, WORDS = 128, 300
LAYER = "deberta.encoder.layer.0"


def random_weights(rng):
    square = ["pooler.dense", f"{LAYER}.attention.output.dense"]
    square += [f"{LAYER}.attention.self.{part}_proj" for part in ("query", "key", "value")]
    shapes = dict.fromkeys(square, (WIDTH, WIDTH)) | {
        f"{LAYER}.intermediate.dense": (2 * WIDTH, WIDTH),
        f"{LAYER}.output.dense": (WIDTH, 2 * WIDTH),
        "classifier": (3, WIDTH),
        "deberta.embeddings.word_embeddings": (WORDS, WIDTH),
        "deberta.encoder.rel_embeddings": (512, WIDTH),
    }
    weights = {name: rng.normal(0, 0.1, shape) for name, shape in shapes.items()}
    norms = [
        "deberta.embeddings",
        "deberta.encoder",
        f"{LAYER}.attention.output",
        f"{LAYER}.output",
    ]
    weights |= {f"{name}.LayerNorm": rng.normal(1, 0.1, WIDTH) for name in norms}
    return {
        f"{name}.{part}": array.astype(np.float32)
        for name, weight in weights.items()
        for part, array in (("weight", weight), ("bias", rng.normal(0, 0.1, len(weight))))
    }


def by_definition(w, tokens):
    def dense(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    def heads(x, part):
        return dense(x, f"{LAYER}.attention.self.{part}_proj").reshape(len(x), -1, 64)

    def gelu(x):
        return x * (1 + erf(x / 2**0.5)) / 2

    x = norm(w["deberta.embeddings.word_embeddings.weight"][tokens], "deberta.embeddings")
    positions = norm(w["deberta.encoder.rel_embeddings.weight"], "deberta.encoder")
    i, j = np.indices((len(x), len(x)))
    scores = (
        np.einsum("ihd,jhd->hij", heads(x, "query"), heads(x, "key"))
        + np.einsum("ihd,ijhd->hij", heads(x, "query"), heads(positions, "key")[256 + i - j])
        + np.einsum("jhd,ijhd->hij", heads(x, "key"), heads(positions, "query")[256 + i - j])
    )
    read = np.einsum("hij,jhd->ihd", softmax(scores / (3 * 64) ** 0.5, axis=2), heads(x, "value"))
    name = f"{LAYER}.attention.output"
    x = norm(x + dense(read.reshape(x.shape), f"{name}.dense"), name)
    wide = gelu(dense(x, f"{LAYER}.intermediate.dense"))
    x = norm(x + dense(wide, f"{LAYER}.output.dense"), f"{LAYER}.output")
    return dense(gelu(dense(x[0], "pooler.dense")), "classifier"), x


def test_matches_the_definition_for_texts_of_mixed_lengths(tmp_path):
    rng = np.random.default_rng(0)
    weights = random_weights(rng)
    save_file(weights, tmp_path / "weights")
    convert(tmp_path / "weights", tmp_path / "graph.onnx")
    texts = [rng.integers(WORDS, size=size).tolist() for size in (7, MAX_TOKENS, 3)]
    logits, states = load_graph(tmp_path / "graph.onnx").run(None, _inputs(texts))
    expected = [by_definition(weights, text) for text in texts]
    np.testing.assert_allclose(logits, [each for each, _ in expected], atol=0.05)
    assert np.abs(states - np.vstack([each for _, each in expected])).mean() < 0.02


def test_no_processor_has_to_clip_a_sum_of_two_products():
    weight = np.random.default_rng(0).normal(size=(500, 64)).astype(np.float32)
    rounded, steps = in_eight_bits(weight)
    assert 255 * np.abs(rounded[1:].astype(int) + rounded[:-1]).max() < 2**15
    assert (np.abs(rounded * steps - weight.T) <= 0.501 * steps).all()
