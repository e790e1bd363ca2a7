"""Load a checkpoint's tokenizer, and notice where transformers does not read it as it was saved."""

import json
from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer

from audit.errors import ModelError
from audit.model.backend import Warn
from audit.model.checkpoints.checkpoint import Checkpoint, has_tokenizer
from audit.model.checkpoints.files import read_json
from audit.model.engines.vetting import lowercases_cased_vocabulary
from audit.model.load_options import ModelOptions
from audit.model.loading.own_code import NEEDS_TRUST

_SAMPLES = ("Zoë said SHE'd met Dr. Núñez-Ng, who’s 42.", "They lost his ﬁrst “key” in her ｂag.")


def load_tokenizer(name: str, checkpoint: Checkpoint, config: Any, options: ModelOptions, caution: Warn) -> Any:
    folder = checkpoint.tokenizer
    has_settings = (folder / "tokenizer_config.json").exists()
    if not has_tokenizer(folder) and not has_settings:
        raise ModelError(
            f'"{options.tokenizer or name}" has no tokenizer files. '
            "Name one with --audit-tokenizer, or save it into the folder."
        )
    settings = read_json(folder / "tokenizer_config.json") if has_settings else {}
    own_class = str(settings.get("tokenizer_class"))
    if settings.get("auto_map") and not options.trust_remote_code:
        if own_class not in dir(transformers):
            raise ModelError(f'cannot load the tokenizer of "{name}": {NEEDS_TRUST}.')
        caution(f"names its own code for its tokenizer, and was read with transformers' {own_class}.")
    arguments = {"trust_remote_code": options.trust_remote_code}
    arguments |= {} if (folder / "config.json").exists() else {"config": config}
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **arguments)
    saved = folder / "tokenizer.json"
    rules = (read_json(saved).get("normalizer") if saved.exists() else None) or {}
    says_lowercase = any(step.get("lowercase") or step.get("type") == "Lowercase" for step in _steps(rules))
    if "do_lower_case" not in settings and not says_lowercase and lowercases_cased_vocabulary(tokenizer):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, do_lower_case=False, **arguments)
        caution(
            "has capitals in its vocabulary and does not say whether to lowercase, so it was read as cased. "
            'To settle that, set "do_lower_case" in its tokenizer_config.json.'
        )
    if saved.exists() and tokenizer.is_fast and (text := _read_differently(saved, rules, tokenizer)):
        caution(
            f'has rules in tokenizer.json that {type(tokenizer).__name__} replaces with its own, so "{text}" gets '
            'other tokens. If it was trained with the file\'s rules, set "tokenizer_class" to '
            '"PreTrainedTokenizerFast" in its tokenizer_config.json.'
        )
    return tokenizer


def _steps(rules: dict[str, Any]) -> list[dict[str, Any]]:
    return list(rules.get("normalizers", [rules]))


def _read_differently(saved: Path, rules: dict[str, Any], tokenizer: Any) -> str | None:
    """A text that the file's own normaliser and the loaded one turn into different tokens."""
    replaced = [step.get("pattern", {}).get("String") or "" for step in _steps(rules)]
    texts = [*_SAMPLES, *(f"a {word} a" for word in replaced if any(map(str.isalnum, word)))]
    # The normalisers alone are compared first, since a large vocabulary takes seconds to load.
    no_words = {"type": "WordLevel", "vocab": {}, "unk_token": ""}
    rules_alone = Tokenizer.from_str(json.dumps({"version": "1.0", "normalizer": rules or None, "model": no_words}))
    normalisers = (rules_alone.normalizer, tokenizer.backend_tokenizer.normalizer)
    texts = [text for text in texts if len({one.normalize_str(text) if one else text for one in normalisers}) > 1]
    if not texts:
        return None
    as_saved = Tokenizer.from_file(str(saved))
    as_saved.no_padding()
    as_saved.no_truncation()
    plainly = {"add_special_tokens": False}
    return next((t for t in texts if as_saved.encode(t, **plainly).ids != tokenizer.encode(t, **plainly)), None)
