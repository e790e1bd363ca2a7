"""Turn a hub name into a local folder: ask which commit is meant, then fetch only the files that an audit reads."""

import fnmatch
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from time import sleep
from typing import Any, NamedTuple, TypeVar

from audit.errors import ModelError
from audit.model.checkpoints import formats

# Seconds to wait for the hub when a cached copy could stand in, unless HF_HUB_ETAG_TIMEOUT is set.
SHORT_TIMEOUT = 5.0
# Seconds to pause before each new try, when the hub is busy.
PAUSES = (0.5, 2.0)
_SMALL = ("*.json", "*.txt", "*.model", "*.codes", "*.tokenizer", "*.spm", "chat_template.jinja")
# In the order that transformers and peft prefer them.
WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")
ADAPTER_WEIGHTS = (("adapter_model.safetensors",), ("adapter_model.bin",))
MODULE_SUFFIXES = (".json", ".safetensors", ".bin")
Result = TypeVar("Result")


class Wanted(Enum):
    DESCRIPTION = auto()
    """No weights, and from any commit that is cached."""
    ALL_BUT_WEIGHTS = auto()
    EVERYTHING = auto()


class Snapshot(NamedTuple):
    folder: Path
    """Named after the commit."""
    doubt: str | None = None
    """A warning, if the hub could not confirm that this is the commit that the name now means."""


def matching(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    return sorted(name for name in names if any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns))


def first_matching(names: Sequence[str], choices: Sequence[Sequence[str]]) -> list[str]:
    return next((found for patterns in choices if (found := matching(names, patterns))), [])


def weight_choices(config: Mapping[str, Any]) -> list[str]:
    """transformers loads the first of these that exists: the weights, or the index of their shards."""
    own = config.get("transformers_weights")
    return [own, *WEIGHTS] if own and isinstance(own, str) else list(WEIGHTS)


def is_hub_name(name: str) -> bool:
    return bool(re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*(@\S+)?", name))


def fetch(name: str, revision: str | None, wanted: Wanted, code: bool) -> Snapshot:
    from huggingface_hub import HfApi, constants

    cached = _cached(name, revision)
    # A model's kind does not change between commits, so any cached config will do to tell it.
    if cached and (constants.HF_HUB_OFFLINE or wanted is Wanted.DESCRIPTION):
        return Snapshot(cached)
    if constants.HF_HUB_OFFLINE:
        raise ModelError(f'"{name}" is not a folder and is not cached, and HF_HUB_OFFLINE is set. Run once online.')
    timeout: float = max(constants.HF_HUB_ETAG_TIMEOUT, constants.HF_HUB_DOWNLOAD_TIMEOUT)
    if cached and "HF_HUB_ETAG_TIMEOUT" not in os.environ:
        timeout = SHORT_TIMEOUT
    try:
        info = _retried(lambda: HfApi().model_info(name, revision=revision, timeout=timeout))
    except Exception as error:  # The client's network errors change class from release to release.
        if _status(error) in (401, 403, 404) or not cached:
            raise _refusal(name, revision, error) from None
        cause = _status(error) or type(error).__name__
        doubt = f'the hub did not answer ({cause}), so "{name}" is the cached {cached.name[:8]}, which may be outdated.'
        return Snapshot(cached, None if revision == cached.name else doubt)
    listed = [file.rfilename for file in info.siblings or []]
    names = [file for file in listed if "/" not in file]
    if wanted is not Wanted.ALL_BUT_WEIGHTS:
        formats.refuse_setfit(name, names)
        if not matching(names, (*WEIGHTS, "*.safetensors", "adapter_model.bin")):
            formats.refuse_export(name, listed)
    needed = matching(names, (*_SMALL, "*.py") if code else _SMALL)
    if not needed or not info.sha:
        raise ModelError(f'"{name}" on the hub holds no transformers model. Check the name.')
    try:
        is_current = cached and cached.name == info.sha and all((cached / file).exists() for file in needed)
        folder = cached if cached and is_current else _download(name, info.sha, needed)
        weights = _weights(folder, listed) + _of_modules(folder, listed) if wanted is Wanted.EVERYTHING else []
        if missing := [file for file in weights if not (folder / file).exists()]:
            _download(name, info.sha, missing)
    except Exception as error:
        raise _refusal(name, revision, error) from None
    if wanted is not Wanted.DESCRIPTION and folder != cached:
        _record_revision(folder, revision or "main")
    return Snapshot(folder)


def _weights(folder: Path, listed: list[str]) -> list[str]:
    """Of a repository's files, those that its config and its index of shards name. Both are in the folder by now."""
    found: list[str] = []
    # What is wrong with either file is said when the checkpoint is read.
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        config = json.loads((folder / "config.json").read_bytes())
        found = [file for file in weight_choices(config) if file in listed][:1]
        if found[0].endswith(".json"):
            shards = set(json.loads((folder / found[0]).read_bytes())["weight_map"].values())
            found = [file for file in listed if file in shards]
    return found + first_matching(listed, ADAPTER_WEIGHTS)


def _of_modules(folder: Path, listed: list[str]) -> list[str]:
    """sentence-transformers keeps the pooling, and any further layers, in folders that modules.json names."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        paths = {module["path"] for module in json.loads((folder / "modules.json").read_bytes())} - {""}
        return [file for file in listed if file.rpartition("/")[0] in paths and file.endswith(MODULE_SUFFIXES)]
    return []


def _download(name: str, commit: str, needed: list[str]) -> Path:
    """By commit and file by file: asked for a branch, the client falls back on an older copy without a word."""
    from huggingface_hub import hf_hub_download

    paths = [hf_hub_download(name, file, revision=commit) for file in needed]
    return Path(str(paths[0])).parent


def _record_revision(folder: Path, revision: str) -> None:
    """Note in the hub's cache which commit a branch or tag means, so that the name works offline."""
    if revision != folder.name:
        with suppress(OSError):
            reference = folder.parents[1] / "refs" / revision
            reference.parent.mkdir(parents=True, exist_ok=True)
            draft = reference.with_name(f"{reference.name}.{os.getpid()}")
            draft.write_text(folder.name, "utf-8")
            draft.replace(reference)


def _retried(request: Callable[[], Result]) -> Result:
    for pause in PAUSES:
        try:
            return request()
        except Exception as error:
            if (status := _status(error)) is None or (status != 429 and status < 500):
                raise
        sleep(pause)
    return request()


def _status(error: BaseException) -> int | None:
    status: int | None = getattr(getattr(error, "response", None), "status_code", None)
    return status or (_status(error.__cause__) if error.__cause__ else None)


def _cached(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    for marker in ("config.json", "adapter_config.json", "tokenizer_config.json", "tokenizer.json"):
        try:
            found = try_to_load_from_cache(name, marker, revision=revision)
        except ValueError:
            return None
        if isinstance(found, str):
            return Path(found).parent
    return None


def _refusal(name: str, revision: str | None, error: Exception) -> ModelError:
    from huggingface_hub import errors

    status = _status(error)
    sign_in = 'run "hf auth login" or set HF_TOKEN'
    if isinstance(error, errors.GatedRepoError):
        return ModelError(f'"{name}" is gated. Accept its terms at https://huggingface.co/{name}, then {sign_in}.')
    if isinstance(error, errors.RevisionNotFoundError):
        return ModelError(f'"{name}" has no revision "{revision}". Name a branch, a tag or a commit.')
    if status in (401, 403, 404) or isinstance(error, errors.HFValidationError):
        return ModelError(
            f'the folder "{name}" does not exist, and the hub offers no model of that name. Check the spelling; '
            f"if the model is private, {sign_in}."
        )
    cause = status or next(iter(str(error).splitlines()), "") or type(error).__name__
    return ModelError(f'"{name}" is not a folder, and downloading it failed ({cause}). Try again, or name a folder.')
