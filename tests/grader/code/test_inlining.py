import pytest

from grader.code.inlining import anonymous, inline
from grader.folder import BrokenExercise

MODULES = {
    "a": '"""About a."""\nimport math, os\nN = 2\ndef f(x):\n    return g(x) * N  # Scaled.\n'
    "def g(x: float) -> float:\n    'Root.'\n    return math.sqrt(x)\ndef unused(): return os\n",
    "filled": "import numpy as np\nT = [1]\nfor i in range(2): T.append(2 * T[-1])\nT.append(0)\n"
    "T.append(0)\nfor i in (3,): T[i] = 7\nK = 1\nK += 1\nE = np.eye(1)\nnp.fill_diagonal(E, 9)\n"
    "def t(): return [*T, K, E.item()]\nnp.testing.assert_equal(t()[0], 1)\n"
    "if __name__ == '__main__': T.clear()\n",
    "b": "N = 5\ndef h(): return N\n",
}


def run(source, call):
    names = {}
    exec(source, names)
    return eval(call, names)


def test_only_what_is_needed_is_copied():
    source = inline("from a import f", MODULES)
    assert run(source, "f(9)") == 6
    assert "# Scaled." in source
    assert not any(word in source for word in ("unused", "os", "About", "from a"))


@pytest.mark.parametrize("function", ["", "t"])
def test_a_value_is_copied_with_all_that_fills_it_in(function):
    source = anonymous(inline("from filled import t", MODULES, function), "t")
    assert run(source, "t()") == [1, 2, 4, 7, 0, 2, 9]
    assert not any(word in source for word in ("testing", "__main__"))
    assert run(inline("from filled import t\nT = [5]", MODULES, function), "t()") == [5, 2, 9]


def test_own_definitions_replace_imported_ones():
    assert run(inline("from a import f\nN = 10", MODULES), "f(9)") == 30


def test_a_function_can_wrap_the_one_that_it_replaces():
    source = inline("from a import f as plain\ndef f(x): return plain(x) + 1", MODULES)
    assert run(source, "f(9)") == 7


def test_a_clash_between_modules_is_refused():
    with pytest.raises(BrokenExercise, match="`N`"):
        inline("from a import f\nfrom b import h", MODULES)


def test_anonymous_source_keeps_only_the_code():
    source = anonymous(inline("from a import f", MODULES), "f")
    assert run(source, "f(9)") == 6
    assert not any(word in source for word in ("Scaled", "Root", "float"))
