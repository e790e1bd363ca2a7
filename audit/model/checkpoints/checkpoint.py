"""Find a checkpoint's files and fingerprint their contents, without importing torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from audit.errors import ModelError, shown
from audit.model.backend import Warn
from audit.model.checkpoints import files, formats, hub
from audit.model.checkpoints.description import Description
from audit.model.checkpoints.watch import FileWatch
from audit.model.load_options import ModelOptions
from audit.record.hashing import digest

_VOCABULARIES = ("tokenizer.json", "vocab*.txt", "vocab*.json", "*.model", "*.tokenizer", "*.spm")
_TOKENIZER = (
    *_VOCABULARIES,
    "*token*.json",
    "merges.txt",
    "*.codes",
    "*vocab*.json",
    "word_*.json",
    "config.json",
    "chat_template.jinja",
)


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    """Holds the config and the weights. For an adapter, that is its base."""
    tokenizer: Path
    adapter: Path | None
    description: Description
    weights: str
    """A hash of the weights alone."""
    fingerprint: str
    revision: str | None
    confirmed: bool
    """False if the hub did not answer, and a cached copy stands in."""
    watch: FileWatch


def locate(name: str, options: ModelOptions, warn: Warn) -> Checkpoint:
    search = _FolderSearch(name, options, hub.Wanted.EVERYTHING)
    with _reading(name):
        named = search.folder(name, options.revision)
        folder, adapter = search.base_and_adapter(named)
        if adapter and find_spec("peft") is None:
            raise ModelError(f'"{name}" holds an adapter, which needs peft. Install it: pip install peft')
        tokenizer = search.tokenizer(named, folder, warn)
        description = search.description(folder, adapter, tokenizer)
        code = [folder, tokenizer, *search.code_elsewhere(description)] if options.trust_remote_code else []

        def weights() -> list[Path]:
            found = files.weight_files(folder, description.config) + (files.adapter_files(adapter) if adapter else [])
            return found + [file for file in files.module_files(folder) if file.suffix != ".json"]

        def others() -> list[Path]:
            found = [tokenizer / file for file in hub.matching(files.names_in(tokenizer), _TOKENIZER)]
            found += [folder / "config.json", *([adapter / "adapter_config.json"] if adapter else [])]
            found += folder.glob("generation_config.json")
            found += [file for file in files.module_files(folder) if file.suffix == ".json"]
            return found + [file for place in code for file in place.glob("*.py")]

        weight_files = weights()
        watch = FileWatch(name, lambda: weights() + others())
    weights_hash = digest(*(watch.hashes.get(file) for file in weight_files), size=64)
    rest = {(file.name, content) for file, content in watch.hashes.items() if file not in weight_files}
    for doubt in search.doubts:
        warn(doubt)
    return Checkpoint(
        folder=folder,
        tokenizer=tokenizer,
        adapter=adapter,
        description=description,
        weights=weights_hash,
        fingerprint=digest(weights_hash, sorted(rest), size=64),
        revision=None if options.resolved(name).exists() else named.name,
        confirmed=not search.doubts,
        watch=watch,
    )


def describe(name: str, options: ModelOptions) -> Description:
    """Fetches no weights from the hub, and hashes nothing."""
    search = _FolderSearch(name, options, hub.Wanted.DESCRIPTION)
    with _reading(name):
        named = search.folder(name, options.revision)
        folder, adapter = search.base_and_adapter(named)
        return search.description(folder, adapter, search.tokenizer(named, folder, warn=lambda message: None))


def has_tokenizer(folder: Path) -> bool:
    return bool(hub.matching(files.names_in(folder), _VOCABULARIES))


def _sentence_transformers_class(folder: Path) -> str | None:
    if not (folder / "modules.json").exists():
        return None
    settings = folder / "config_sentence_transformers.json"
    return str((files.read_json(settings) if settings.exists() else {}).get("model_type", "SentenceTransformer"))


def _has_chat_template(folder: Path) -> bool:
    settings = folder / "tokenizer_config.json"
    is_in_settings = settings.exists() and bool(files.read_json(settings).get("chat_template"))
    return is_in_settings or (folder / "chat_template.jinja").exists()


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ModelError(f'cannot read "{error.filename or name}": {error.strerror or error}.') from None


@dataclass
class _FolderSearch:
    """Finds the folders that make up one model, on disk or on the hub."""

    name: str
    options: ModelOptions
    wanted: hub.Wanted
    doubts: list[str] = field(default_factory=list)

    def folder(self, name: str, revision: str | None = None, wanted: hub.Wanted | None = None) -> Path:
        path = self.options.resolved(name)
        if path.is_dir():
            if revision:
                raise ModelError(f'--audit-revision applies to hub models, and "{name}" is a folder. Drop the option.')
            return path
        if path.exists():
            formats.refuse_export(name, [path.name])
            raise ModelError(f'"{name}" is a file. Name the folder that holds it and its config.json.')
        if not hub.is_hub_name(name):
            raise ModelError(f'the folder "{name}" does not exist. Check the path.')
        repository, _, pinned = name.partition("@")
        found = hub.fetch(repository, pinned or revision, wanted or self.wanted, self.options.trust_remote_code)
        self.doubts += [found.doubt] if found.doubt else []
        return found.folder

    def base_and_adapter(self, named: Path) -> tuple[Path, Path | None]:
        if not (named / "adapter_config.json").exists():
            return named, None
        if hub.matching(files.names_in(named), hub.WEIGHTS):
            return named, named
        config = files.read_json(named / "adapter_config.json")
        base = config.get("base_model_name_or_path")
        if not isinstance(base, str) or not base:
            raise ModelError(
                f'the adapter "{self.name}" names no base model. Set base_model_name_or_path in its config.'
            )
        return self.folder(base, config.get("revision")), named

    def description(self, folder: Path, adapter: Path | None, tokenizer: Path) -> Description:
        formats.refuse_setfit(self.name, files.names_in(folder))
        if not (folder / "config.json").exists():
            formats.refuse_export(self.name, files.names_in(folder))
            steps = f' For its checkpoints, use --model="{self.name}/checkpoint-*".'
            hint = steps if any(folder.glob("checkpoint-*")) else ""
            if (folder / "modules.json").exists():
                raise ModelError(
                    f'"{self.name}" was saved by sentence-transformers, with no transformers model at its top. To '
                    f"audit it, {formats.WRAP_IT}."
                )
            raise ModelError(f'"{self.name}" has no config.json, so it is not a saved model.{hint}')
        config = files.read_json(folder / "config.json")
        classes = config.get("architectures")
        task = files.read_json(adapter / "adapter_config.json").get("task_type") if adapter else None
        own = (adapter or folder).glob("*.safetensors") if self.options.resolved(self.name).exists() else ()
        weight_names = frozenset(weight for file in own if file.is_file() for weight in files.stored_tensors(file))
        return Description(
            config,
            tuple(map(str, classes)) if isinstance(classes, list) else (),
            task,
            weight_names,
            sentence_transformers_class=_sentence_transformers_class(folder),
            has_chat_template=_has_chat_template(tokenizer),
        )

    def tokenizer(self, named: Path, base: Path, warn: Warn) -> Path:
        if self.options.tokenizer:
            return self.folder(self.options.tokenizer, wanted=hub.Wanted.ALL_BUT_WEIGHTS)
        if has_tokenizer(named):
            return named
        # An adapter takes its base's tokenizer. Trainer saves one beside its checkpoints, if at all.
        if (named / "adapter_config.json").exists():
            return base if has_tokenizer(base) else named
        if has_tokenizer(named.parent):
            warn(f'"{self.name}" has no tokenizer, so the one in {shown(named.parent)} was used.')
            return named.parent
        return named

    def code_elsewhere(self, description: Description) -> list[Path]:
        """A config can take its code from another repository, written as OWNER/NAME--module.Class."""
        mapped = description.config.get("auto_map")
        classes = map(str, mapped.values()) if isinstance(mapped, dict) else ()
        repositories = sorted({name.partition("--")[0] for name in classes if "--" in name})
        return [self.folder(name, wanted=hub.Wanted.ALL_BUT_WEIGHTS) for name in repositories]
