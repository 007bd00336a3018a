"""The marker's two models on disk: downloaded and converted once, by whoever needs them first."""

import io
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.kinds import Progress

NAME = "marker-3"
"""Must change with the sources below or the conversion, since a folder of this name is trusted."""
SIMILARITY_GRAPH = "similarity.onnx"
SIMILARITY_VOCABULARY = "similarity.json"
ENTAILMENT_GRAPH = "entailment.onnx"
ENTAILMENT_VOCABULARY = "entailment.msgpack"
RETRY_SECONDS = 300
DOWNLOAD_SHARE = 0.9
STEP = "Downloading the marking model (900 MB, once)"


class ModelUnavailable(Exception):
    """The models cannot be had for now. The message tells the operator why."""


@dataclass(frozen=True)
class _Source:
    repository: str
    revision: str
    """Pinned, because the decision weights fit these models and no others."""


MINILM = _Source("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
DEBERTA = _Source(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
)


def is_ready(models: Path) -> bool:
    return (models / NAME).is_dir()


def prepare(models: Path, progress: Progress) -> None:
    """Makes `is_ready` true, or raises `ModelUnavailable`. Instant once it has succeeded."""
    if is_ready(models):
        return
    from filelock import FileLock

    try:
        models.mkdir(parents=True, exist_ok=True)
        progress(STEP, 0)
        with FileLock(models / f"{NAME}.lock"):
            if not is_ready(models):
                _try_installing(models, progress)
    except OSError as error:
        raise ModelUnavailable(f"The marking model cannot be saved in {models}: {error}") from error


def _try_installing(models: Path, progress: Progress) -> None:
    """A failure is noted on disk, so that no process waits on a dead network for every answer."""
    failure = models / f"{NAME}.failed"
    if failure.exists() and 0 <= time.time() - failure.stat().st_mtime < RETRY_SECONDS:
        raise ModelUnavailable(failure.read_text("utf-8"))
    try:
        _install(models, progress)
    except ModelUnavailable as error:
        failure.write_text(str(error), "utf-8")
        raise
    failure.unlink(missing_ok=True)


def _install(models: Path, progress: Progress) -> None:
    """The folder gets its name last, so an interruption leaves nothing that looks ready."""
    from grader.written import deberta, vocabulary

    work = models / f"{NAME}.unfinished"
    result = work / NAME
    result.mkdir(parents=True, exist_ok=True)
    shutil.copy(_download(MINILM, "onnx/model_quantized.onnx", work), result / SIMILARITY_GRAPH)
    shutil.copy(_download(MINILM, "tokenizer.json", work), result / SIMILARITY_VOCABULARY)
    tokenizer = _download(DEBERTA, "tokenizer.json", work)
    weights = _download(DEBERTA, "model.safetensors", work, progress)
    progress("Converting the marking model", DOWNLOAD_SHARE)
    vocabulary.convert(tokenizer, result / ENTAILMENT_VOCABULARY)
    deberta.convert(weights, result / ENTAILMENT_GRAPH)
    result.rename(models / NAME)
    shutil.rmtree(work)


def _download(source: _Source, name: str, work: Path, progress: Progress | None = None) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(**options)

        def display(self, *_: Any, **__: Any) -> None:
            if progress and self.total:
                progress(STEP, DOWNLOAD_SHARE * min(1, self.n / self.total))

    try:
        return Path(
            hf_hub_download(
                source.repository,
                name,
                revision=source.revision,
                local_dir=work / source.revision,
                tqdm_class=Bar,
            )
        )
    except Exception as error:  # the client lets its transports' own errors through
        raise ModelUnavailable(
            f"{source.repository} could not be downloaded from Hugging Face: {error} "
            f"The next try will be at least {RETRY_SECONDS // 60} minutes after this one."
        ) from error
