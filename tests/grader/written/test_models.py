import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import pytest

from grader.written import ModelUnavailable, deberta, is_ready, models, prepare, vocabulary


class Hub:
    """Stands in for a download of nearly a gigabyte."""

    def __init__(self):
        self.requests, self.error = 0, None

    def __call__(self, repository, name, *, revision, local_dir, tqdm_class):
        self.requests += 1
        if self.error:
            raise self.error
        with tqdm_class(total=2, mininterval=0) as bar:
            bar.update(1)
        file = local_dir / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        return file


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", hub := Hub())
    for module in (deberta, vocabulary):
        monkeypatch.setattr(module, "convert", lambda source, target: target.touch())
    return hub


def quietly(step, share):
    pass


def test_many_callers_share_one_download(hub, tmp_path, capsys):
    shares = []
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(prepare, [tmp_path] * 4, [lambda _, share: shares.append(share)] * 4))
    assert is_ready(tmp_path)
    assert hub.requests == 4  # the number of files
    assert 0.45 in shares
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == [models.NAME]
    assert capsys.readouterr() == ("", "")


def test_a_dead_network_is_left_alone_for_a_while(hub, tmp_path):
    hub.error = ConnectionError("No route.")
    for _ in range(3):
        with pytest.raises(ModelUnavailable, match="No route"):
            prepare(tmp_path, quietly)
    assert hub.requests == 1
    hub.error = None
    os.utime(tmp_path / f"{models.NAME}.failed", (0, 0))
    prepare(tmp_path, quietly)
    assert is_ready(tmp_path)


def test_an_interruption_leaves_nothing_that_looks_ready(hub, tmp_path):
    def interrupt(step, share):
        if step.startswith("Converting"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        prepare(tmp_path, interrupt)
    assert not is_ready(tmp_path)
    prepare(tmp_path, quietly)
    assert is_ready(tmp_path)


def test_a_folder_that_cannot_be_written_is_named(modelless):
    with pytest.raises(ModelUnavailable, match="cannot be saved in"):
        prepare(modelless.models, quietly)


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, grader.written; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "onnx", "onnxruntime", "tokenizers", "huggingface_hub"} & set(loaded)
