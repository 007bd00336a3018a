import pytest

from grader.code.inlining import anonymous, inline
from grader.folder import BrokenExercise

MODULES = {
    "a": '"""About a."""\nimport math, os\nN = 2\ndef f(x):\n    return g(x) * N  # Scaled.\n'
    "def g(x: float) -> float:\n    'Root.'\n    return math.sqrt(x)\ndef unused(): return os\n",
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
