"""Loading and calling, and the ordinary code that must keep working."""

import numpy as np
import pytest

from grader.sandbox import Call, Ending, Frame, Rng, encode


def test_arguments_go_in_and_values_come_out(start):
    child = start("def f(x, n, rng): return x * n, rng.integers(10**9)")
    for x in (np.eye(2), encode(np.eye(2))):
        product, draw = child.call("f", x, 3, Rng(5)).value
        assert product.tolist() == [[3, 0], [0, 3]]
        assert draw == np.random.default_rng(5).integers(10**9)


def test_large_batches_pass_both_ways_without_deadlock(start):
    x = np.arange(300_000.0)
    outcomes = start("def f(x): return x").calls([Call("f", (x,))] * 5)
    assert [np.array_equal(outcome.value, x) for outcome in outcomes] == [True] * 5


@pytest.mark.parametrize(
    "rest",
    ["f(n - 1)", "sorted([n - 1], key=f)[0]", "int(np.fromiter(map(f, [n - 1]), float)[0])"],
)
def test_code_can_recurse_once_for_each_row_of_a_large_case(start, rest):
    child = start(f"import numpy as np\ndef f(n): return n and 1 + {rest}")
    assert child.call("f", 5000).value == 5000


def test_each_call_keeps_its_own_printing(start):
    child = start(
        "def f(n):\n print(n)\n os.write(2, b'raw ')\n print('é', end='', file=sys.stderr)"
    )
    printed = [outcome.printed for outcome in child.calls(Call("f", (n,)) for n in range(3))]
    assert printed == [f"{n}\nraw é" for n in range(3)]


def test_unread_outcomes_do_not_answer_a_later_call(start):
    child = start("def f(n): return n")
    assert next(child.calls(Call("f", (n,)) for n in range(3))).value == 0
    assert child.call("f", 9).value == 9


@pytest.mark.parametrize(
    ("body", "modified"),
    [
        ("x = x + 1; rng.random(); nested[0].random()", ()),
        ("x[0] = 5", (0,)),
        ("x.shape = (2, 1)", (0,)),
        ("items.append(object())", (1,)),
        ("x += 1; items[0].clear(); raise ValueError", (0, 1)),
    ],
)
def test_modified_arguments_are_reported(run, body, modified):
    items = [set("abcdefgh")]
    outcome = run(body, x=np.array([np.nan, 1]), items=items, rng=Rng(0), nested=[Rng(1)])
    assert outcome.modified == modified


def test_given_names_are_defined_but_the_submission_s_own_win(start):
    child = start()
    given = "def a(): return 1\ndef b(): return a()\ndef _private(): pass"
    source = "def a(): return 2\ndef f(): return a(), b(), '_private' in globals()"
    assert child.load(source, given=given).defined == ("a", "f")
    assert child.call("f").value == (2, 1, False)


def test_a_traceback_holds_only_the_learner_s_frames(start):
    child = start()
    given = "import numpy as np\ndef invert(x): return np.linalg.inv(x)"
    child.load("def f():\n    g()\ndef g():\n    invert(np.zeros((2, 2)))", given=given)
    error = child.call("f").error
    assert (error.type, error.message, error.line) == ("LinAlgError", "Singular matrix", 4)
    assert error.frames == (Frame(2, "f"), Frame(4, "g"))
    assert "Exception" in error.bases


def test_a_syntax_error_has_its_position(start):
    error = start().load("x = 1\ndef f(:\n").error
    assert (error.type, error.line, error.column, error.frames) == ("SyntaxError", 2, 7, ())


@pytest.mark.parametrize(
    "source",
    [
        "x = '\0'",
        "x = '\ud800'",
        "(" * 5000,
        "x = " + "1+" * 50_000 + "y",
        "class E(Exception):\n def __str__(self): raise SystemExit\nraise E",
        "raise ValueError('\\ud800' * 10**6)",
        "raise SyntaxError('x', ('<submission>', 'one', None, ''))",
        "raise KeyboardInterrupt",
        "def f(): f()\nf()",
        "input('k? ')",
    ],
    ids=lambda source: ascii(source[:20]),
)
def test_odd_failures_are_ordinary_errors(start, source):
    child = start()
    assert child.load(source).error
    assert child.alive


def test_a_missing_function_comes_with_those_that_exist(start):
    outcome = start("def Lloyd(): pass\nlloyd = 3").call("lloyd")
    assert (outcome.ending, outcome.defined) == (Ending.MISSING, ("Lloyd",))


def test_authors_load_several_modules_and_import_a_library(start):
    child = start()
    library = {"course.a": "from .b import y\nx = y + 1", "course.b": "y = 1", "unused": "(("}
    assert child.load("from course.a import x\ndef f(): return x", modules=library, name="one").ok
    assert child.load("import one\ndef f(): return one.f() * 10", name="two").ok
    assert [child.call("f", module=name).value for name in ("one", "two")] == [2, 20]
    assert start().load("import course").error.missing_module == "course"


def test_the_global_generators_are_seeded_once_for_each_child(start):
    source = "import random\ndef f(): return np.random.rand(), random.random()"
    first, second = ([child.call("f").value for _ in "ab"] for child in map(start, [source] * 2))
    assert first == second
    assert len({*first[0], *first[1]}) == 4


class TestRepeat:
    SOURCE = """
    buffer = np.zeros(2)
    def f(x, rng):
        print(x)
        x += 1
        buffer[:] = x[0], rng.integers(5)
        return buffer
    def fails(rng): return 1 // int(rng.integers(5))
    def large(): return np.zeros(1000)
    """

    def test_each_call_gets_fresh_inputs_and_the_next_seed(self, start):
        outcome = start(self.SOURCE).repeat("f", np.zeros(1), Rng(7), times=1000)
        later = start(self.SOURCE).repeat("f", np.zeros(1), Rng(17), times=990)
        inputs, draws = np.transpose(outcome.value)
        assert set(inputs) == {1}
        assert np.bincount(draws.astype(int)) == pytest.approx([200] * 5, abs=40)
        assert np.array_equal(outcome.value[10:], later.value)
        assert (outcome.modified, outcome.printed) == ((0,), "")

    @pytest.mark.parametrize(
        "other",
        [
            "copy.deepcopy(rng)",
            "pickle.loads(pickle.dumps(rng))",
            "rng.spawn(2)[1]",
            "np.random.default_rng(rng)",
            "np.random.default_rng(rng.bit_generator.seed_seq)",
            "np.random.default_rng(rng.bit_generator.seed_seq.entropy)",
            "np.random.Generator(rng.bit_generator.jumped())",
            "np.random.Generator(np.random.MT19937(rng.bit_generator.seed_seq))",
            "np.random.RandomState(rng.bit_generator)",
        ],
    )
    def test_its_generators_can_be_used_in_every_way(self, start, other):
        source = f"import copy, pickle\ndef f(rng): return {other}.random()"
        draws = start(source).repeat("f", Rng(0), times=20).value
        assert len(set(draws)) == 20
        assert start(source).repeat("f", Rng(0), times=20).value == draws

    def test_one_failure_ends_it(self, start):
        child = start(self.SOURCE)
        assert child.repeat("fails", Rng(0), times=100).error.type == "ZeroDivisionError"
        assert child.repeat("large", times=2000).ending is Ending.TOO_LARGE
        assert child.call("f", np.zeros(1), Rng(0)).printed == "[0.]\n"


@pytest.mark.parametrize(
    "modules",
    [
        "abc array bisect cmath collections contextlib copy dataclasses datetime decimal enum "
        "fractions functools graphlib heapq itertools math numbers operator random statistics",
        "base64 csv hashlib inspect io json logging pathlib pickle pprint queue re secrets string "
        "struct textwrap timeit traceback typing unicodedata unittest uuid warnings weakref zlib",
        "numpy.char numpy.fft numpy.lib.stride_tricks numpy.linalg numpy.ma numpy.matlib "
        "numpy.polynomial numpy.random numpy.rec numpy.testing numpy.typing numpy.ctypeslib",
    ],
)
def test_computational_modules_can_be_imported(start, modules):
    start("import " + ", ".join(modules.split()))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return round(np.linalg.svd(np.ones((300, 300)))[1][0])", 300),
        ("return np.fft.fft([1, 1]).tolist()", [2, 0]),
        ("exec('from numpy import *', g := {}); return g['polynomial'].Polynomial([1, 2])(3)", 7),
        ("from numpy.polynomial.polynomial import polyval; return polyval(3, [1, 2])", 7),
        ("return np.char.upper(['a']).tolist(), np.rec.array([(1, 2)]).f1[0]", (["A"], 2)),
        ("return np.random.default_rng().integers(1)", 0),
        ("return np.ones(2**22).sum()", 2**22),
        ("np.testing.assert_allclose(1, 1); return 'é'.encode('cp1252')", b"\xe9"),
        ("np.log(np.zeros(1)); breakpoint(); time.sleep(0.01); return __name__", "submission"),
        ("import dataclasses as d\n@d.dataclass\nclass P: x: 'int'\nreturn P(1).x", 1),
        (
            "import functools; sys.setrecursionlimit(10**6)\n"
            "def depth(n): return n and depth(n - 1) + 1\n"
            "cached = functools.cache(lambda n: n and cached(n - 1) + 1)\n"
            "return depth(200_000), cached(400)",
            (200_000, 400),
        ),
        (
            "from concurrent.futures import ThreadPoolExecutor\n"
            "with ThreadPoolExecutor(4) as pool: return list(pool.map(abs, [-1, -2]))",
            [1, 2],
        ),
        (
            "import threading; x = []; t = threading.Thread(target=x.append, args=[1])\n"
            "t.start(); t.join(); return x",
            [1],
        ),
    ],
)
def test_ordinary_code_works(run, body, expected):
    outcome = run(body)
    assert outcome.value == expected, outcome


def test_scikit_learn_works_where_it_is_allowed(run):
    body = """
    from sklearn import cluster, datasets, manifold, metrics, mixture, neighbors
    X, truth = datasets.load_iris(return_X_y=True)
    models = cluster.KMeans(3, n_init=5), cluster.DBSCAN(n_jobs=2), mixture.GaussianMixture(3)
    scores = [metrics.adjusted_rand_score(truth, model.fit_predict(X)) for model in models]
    return min(scores) > 0.4, datasets.load_digits().data.shape
    """
    outcome = run(body, {"sklearn"})
    assert (outcome.value, outcome.printed) == ((True, (1797, 64)), ""), outcome


def test_scipy_works_where_it_is_allowed(run):
    body = """
    from scipy import ndimage, optimize, signal, spatial
    nearest = spatial.KDTree(np.eye(3)).query(np.eye(3), workers=2)[1]
    return nearest.tolist(), optimize.linear_sum_assignment(np.eye(2))[1].tolist()
    """
    assert run(body, {"scipy"}).value == ([0, 1, 2], [1, 0])
    assert run("import sklearn", {"scipy"}).error.missing_module == "sklearn"


def test_pandas_works_where_it_is_allowed(run):
    body = """
    import pandas as pd
    table = pd.DataFrame({"group": list("aab"), "x": [1, 3, 5], "day": pd.Timestamp("2020-01-01")})
    print(table)
    return table.groupby("group")["x"].mean()
    """
    assert run(body, {"pandas"}).value.tolist() == [2, 5]
