import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.code import read_source
from grader.code.source import normalised, unpasted


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Notes"}, *code]}).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_in_any_usual_encoding(encoding):
    text = "def f(x):\n    # La moyenne des données\n    return x\n"
    assert read_source("f.py", text.replace("\n", "\r\n").encode(encoding)) == text


def test_a_notebook_gives_its_definitions_without_its_scratch_work():
    data = notebook(
        "%matplotlib inline\nimport numpy as np\nimport matplotlib.pyplot as plt\n!pip install x",
        "SCALE = 2\nX = np.loadtxt('mine.csv')\nnp.sum?",
        "def f(X):\n    return 0",
        "%%time\ndef f(X):\n    return np.sum(X) * SCALE\nprint(f(X))",
        "%%bash\nls -l",
        "this is not Python",
        "def show(X):\n    plt.plot(X)",
    )
    assert read_source("Work.IPYNB", data, "f") == (
        "import numpy as np\n\nSCALE = 2\n\n\ndef f(X):\n    return np.sum(X) * SCALE\n"
    )


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.py", b"#" * 100_001, "100 kB"),
        ("a.ipynb", b" " * (10 * 2**20 + 1), "10 MB"),
        ("a.ipynb", b"[" * 100_000, "not a Jupyter notebook"),
        ("a.ipynb", b'{"cells": [1]}', "not a Jupyter notebook"),
        ("a.ipynb", notebook("x = 1"), "no function"),
        ("a.ipynb", notebook("x = 1", "def f(:"), r"cell 2 is not valid Python \(line 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unusable_file_says_why(name, data, words):
    with pytest.raises(ValueError, match=words):
        read_source(name, data)


@given(st.lists(st.sampled_from(["```", ">>> x", "... y", "%time", "  !ls", "“a”", "", " ", "a?"])))
def test_tidying_keeps_every_line_number(lines):
    source = "\n".join(lines)
    assert unpasted(source).count("\n") == source.count("\n")


def test_reading_source_does_not_load_numpy():
    script = "import sys; from grader.code import read_source; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("pasted", "code"),
    [
        ("mode = “fast”  # don't", 'mode = "fast"  # don\'t'),
        ("%time\nprint('it’s')", "\nprint('it’s')"),
        (" 9 def f():\n10\n11     pass\n", "def f():\n\n    pass\n"),
        ("if a &lt; b &amp;copy:", "if a < b &copy:"),
        ("y = x ∗∗ 2 ≤ max（a，b）", "y = x ** 2 <= max(a,b)"),
        ("Here:\n```Python\nx = 1\n```\n```bash\npip install x\n```", "\n\nx = 1\n\n\n\n"),
    ],
)
def test_pasted_code_is_tidied(pasted, code):
    assert unpasted(pasted) == code


def test_a_notebook_saved_as_a_script_loses_its_magics():
    script = "get_ipython().run_line_magic('matplotlib', 'inline')\nx = 1\n"
    assert normalised(script) == "\nx = 1\n"


def test_only_the_last_attempt_in_a_notebook_must_be_valid():
    good = "def f(x):\n    return N"
    data = notebook("def f(:", "N = 1\nN += 1", good, "def f_fast(:")
    assert read_source("work.ipynb.txt", data, "f") == f"N = 1\nN += 1\n\n\n{good}\n"


def test_a_notebook_needs_no_block_of_imports_for_numpy():
    data = notebook("with quiet():\n    import numpy as np, seaborn", "def f(): return np.pi")
    assert read_source("w.ipynb", data, "f") == "def f(): return np.pi\n"


def test_a_notebook_keeps_what_fills_in_a_constant():
    data = notebook("T = {}\nT['a'] = 1\nplt.rcParams['dpi'] = 9", "def f(x): return T[x]")
    assert read_source("w.ipynb", data, "f") == "T = {}\nT['a'] = 1\n\n\ndef f(x): return T[x]\n"


PLOT = "import absent as plt"
GIVES_T = "def f(): return T"


@pytest.mark.parametrize(
    "cells",
    [
        ["T = []", "T.append(1)\nT.extend([2])", GIVES_T],
        ["T = []\nfor i in (1, 2):\n    T.append(i)", GIVES_T],
        ["T, n = [], 0\nwhile n < 2:\n    n += 1\n    T = T + [n]", GIVES_T],
        ["n = 0", "T = []\nfor i in 'ab':\n    n = n + 1\n    T.append(n)", GIVES_T],
        ["import sys\nif 'colab' in sys.modules:\n    T = []\nelse:\n    T = [1, 2]", GIVES_T],
        ["import numpy as np\nE = np.eye(2)\nnp.fill_diagonal(E, [1, 2])", "f = lambda: [*sum(E)]"],
        [
            "import warnings\nwith warnings.catch_warnings():\n    from math import floor",
            "def f(): return [1, floor(2.5)]",
        ],
        ["def f(): return f.known\nf.known = [1, 2]"],
        ["if True:\n    def f(): return [1, 2]"],
        ["files = !ls\nt = %timeit -o f()\nT = [1, 2]", GIVES_T],
        ["%time T = [1]\nfor n in [2]:\n    %time T.append(n)\n%timeit T = 0", GIVES_T],
        ["T = %time [1, 2]", GIVES_T],
        ["! pip install a \\\n    b\nT = [1, 2]", GIVES_T],
        [PLOT, "T = [1, 2]\nplt.plot(T)\nfor t in T:\n    plt.plot(t)\ndel T[:0]", GIVES_T],
        ["T = [1, 2]", GIVES_T, "try:\n    open('absent')\n    print(T)\nexcept KeyError: pass"],
        ["T = [1, 2]", GIVES_T, "T[0] = f() + missing", "for n in (1, 2):\n    T = n"],
        [PLOT, "for T in (1, 2):\n    plt.plot(T)", "if plt:\n    T = 0", "T = [1, 2]", GIVES_T],
        [
            PLOT,
            "x = plt.load()\nfor i in x:\n    x = plt.plot(i)",
            "T = []\nfor i in (0, 1):\n    x = i + 1\n    T.append(x)",
            GIVES_T,
        ],
        ["from absent import f, g", "def g(): return [1, 2]\ndef f(): return g()"],
        ["%%writefile mine.py\ndef f(): return [1, 2]", "from mine import f\nf()"],
        ["def floor(x): pass", "from math import floor\ndef f(): return [1, floor(2.5)]"],
    ],
)
def test_a_notebook_keeps_what_sets_the_function_up_and_nothing_else(cells):
    names = {}
    exec(read_source("w.ipynb", notebook(*cells), "f"), names)
    assert names["f"]() == [1, 2]
