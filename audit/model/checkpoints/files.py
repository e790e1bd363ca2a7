"""A checkpoint's files: which ones hold its weights, whether they are whole, and their hashes."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open

from audit.errors import ModelError, shown
from audit.model.checkpoints import formats, hub

_MODULES = TypeAdapter(list[dict[str, Any]])


def names_in(folder: Path) -> list[str]:
    return [entry.name for entry in folder.iterdir() if not entry.is_dir()]


def read_json(file: Path) -> dict[str, Any]:
    try:
        data = json.loads(file.read_bytes())
    except ValueError as error:
        raise ModelError(f"{shown(file)} is not valid JSON ({error}). Save or download the model again.") from None
    if not isinstance(data, dict):
        raise ModelError(f"{shown(file)} is not a JSON object. Save or download the model again.")
    return data


def weight_files(folder: Path, config: Mapping[str, Any]) -> list[Path]:
    """The files that transformers will load. A folder may also hold older weights in another format."""
    chosen = next((folder / file for file in hub.weight_choices(config) if (folder / file).exists()), None)
    if chosen is None:
        formats.refuse_export(shown(folder), names_in(folder))
        raise ModelError(f"{shown(folder)} has no PyTorch weights (model.safetensors or pytorch_model.bin).")
    shards = (
        sorted(set(read_json(chosen).get("weight_map", {}).values())) if chosen.suffix == ".json" else [chosen.name]
    )
    return [_intact(folder / shard) for shard in shards]


def adapter_files(folder: Path) -> list[Path]:
    names = hub.first_matching(names_in(folder), hub.ADAPTER_WEIGHTS)
    if not names:
        raise ModelError(f"{shown(folder)} has an adapter_config.json but no adapter weights. Save the adapter again.")
    return [_intact(folder / name) for name in names]


def modules_listed(folder: Path) -> list[dict[str, Any]]:
    """The stages of a model that sentence-transformers saved, each with its `type` and `path`."""
    if not (file := folder / "modules.json").exists():
        return []
    try:
        return _MODULES.validate_json(file.read_bytes())
    except ValueError:
        raise ModelError(f"{shown(file)} is not a list of modules. Save or download the model again.") from None


def module_files(folder: Path) -> list[Path]:
    """What sentence-transformers reads beside the transformer: its settings, the pooling and any further layers."""
    if not (modules := modules_listed(folder)):
        return []
    inside = (file for one in modules if one.get("path") for file in (folder / str(one["path"])).glob("*"))
    found = [folder / "modules.json", *folder.glob("*sentence_*.json"), *inside]
    return sorted(file for file in found if file.suffix in hub.MODULE_SUFFIXES)


def _intact(file: Path) -> Path:
    if not file.exists():
        raise ModelError(f"{shown(file)} is missing. Save or download the model again.")
    with file.open("rb") as stream:
        if stream.read(24).startswith(b"version https://git-lfs"):
            raise ModelError(f'{shown(file)} is a Git LFS pointer, not the weights. Run "git lfs pull".')
    if file.suffix == ".safetensors" and not stored_tensors(file):
        raise ModelError(f"{shown(file)} is truncated or damaged. Save or download the model again.")
    return file


class StoredTensor(NamedTuple):
    shape: list[int]
    dtype: str
    """Such as BF16, U8 or BOOL."""


def stored_tensors(file: Path) -> dict[str, StoredTensor]:
    """From the header of a safetensors file. Empty if the file is damaged."""
    try:
        # Opened by Python too, because safetensors may call a file that we have no right to read missing.
        with file.open("rb"), safe_open(file, framework="numpy") as stored:
            slices = {name: stored.get_slice(name) for name in stored.keys()}  # noqa: SIM118
            return {name: StoredTensor(one.get_shape(), one.get_dtype()) for name, one in slices.items()}
    except SafetensorError:
        return {}


def content_hash(file: Path) -> str:
    # The hub's cache links to a large file under the name of its SHA-256. That may link on to a store that repositories
    # share, where names are another hash. Saving through the link would change the file and keep those names, but the
    # file would then be newer than the link.
    link, modified = file, file.stat().st_mtime
    while link.is_symlink():
        blob = link.parent / link.readlink()
        if blob.parent.name == "blobs" and re.fullmatch("[0-9a-f]{64}", blob.name):
            if modified <= link.lstat().st_mtime:
                return blob.name
            break
        link = blob
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
