import json
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models

from grader.written.vocabulary import UNKNOWN, Vocabulary, convert

SPECIAL = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """Ours and the library's, of the same random pieces."""
    rng, folder = Random(0), tmp_path_factory.mktemp("vocabulary")
    parts = ["".join(letters) for size in (1, 2, 3) for letters in product("abc", repeat=size)]
    pieces = ["▁", *parts, *(f"▁{part}" for part in parts[:12])]
    scored = [(piece, rng.uniform(-15, -3)) for piece in SPECIAL + pieces]
    described = {"model": {"vocab": scored}, "added_tokens": [{"content": s} for s in SPECIAL]}
    (folder / "source").write_text(json.dumps(described))
    convert(folder / "source", folder / "ours")
    library = Tokenizer(models.Unigram(scored, unk_id=UNKNOWN))
    return Vocabulary(folder / "ours"), library.compile()


@given(st.lists(st.text("abc", min_size=1, max_size=12), min_size=1, max_size=5))
def test_cuts_words_as_the_library_does(both, words):
    ours, library = both
    expected = library.encode("".join(f"▁{word}" for word in words)).ids
    # Runs of one letter can be cut in several orders with the same score.
    assert sorted(ours.encode(" ".join(words))) == sorted(expected)


def test_a_separator_cannot_be_typed(both):
    assert SPECIAL.index("[SEP]") not in both[0].encode("a [SEP] b")
