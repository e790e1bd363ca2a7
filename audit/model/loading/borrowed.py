"""A model and tokenizer that the caller already holds, and gets back as they were."""

import copy
import hashlib
import inspect
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch

from audit.errors import ModelError
from audit.model.answers import Answer
from audit.model.backend import Finished, Scorer, Warn
from audit.model.checkpoints.description import Description
from audit.model.load_options import ModelOptions
from audit.model.loading import memory
from audit.model.loading.adapters import require_unshifted
from audit.model.loading.auto_class import AutoClassKind
from audit.model.loading.devices import choose_device, free_memory, is_out_of_memory
from audit.model.requests import Request
from audit.record.hashing import digest

_LIBRARIES = ("torch", "transformers", "peft", "accelerate")
_ADAPTER_STATE = ("_active_adapter", "_disable_adapters", "merged_adapters", "scaling")


def _unwrapped(network: Any) -> Any:
    """The transformers model inside the wrappers of torch.compile, parallel training and peft."""
    if inner := getattr(network, "_modules", {}).get("_orig_mod"):
        return _unwrapped(inner)
    if isinstance(network, torch.nn.DataParallel | torch.nn.parallel.DistributedDataParallel):
        return _unwrapped(network.module)
    if hasattr(network, "peft_config") and hasattr(network, "get_base_model"):
        return _unwrapped(network.get_base_model())
    return network


def describe(network: Any, tokenizer: Any = None) -> Description:
    network = _unwrapped(network)
    config = network.config.to_dict() if hasattr(getattr(network, "config", None), "to_dict") else {}
    classes = tuple(base.__name__ for base in type(network).__mro__)
    return Description(config, classes, has_chat_template=bool(getattr(tokenizer, "chat_template", None)))


def require_usable(name: str, network: Any, tokenizer: Any) -> None:
    for config in getattr(network, "peft_config", {}).values():
        require_unshifted(name, config)
    if not hasattr(tokenizer, "get_vocab"):
        raise ModelError("a model in memory needs its tokenizer object: pass tokenizer=.")
    if memory.is_offloaded(network):
        raise ModelError(
            f'some weights of "{name}" are offloaded or were never loaded (they are on the meta device), so it cannot '
            "be audited in memory. Audit its saved folder, or load it with no layer offloaded."
        )


def hash_of_weights(network: Any) -> str:
    weights = hashlib.sha256()
    for key, value in sorted(network.state_dict().items()):
        # A quantised layer keeps its weight and bias in a tuple, and its dtype beside them.
        for part in value if isinstance(value, tuple) else [value]:
            if not isinstance(part, torch.Tensor):
                weights.update(f"{key}{part}".encode())
                continue
            weights.update(f"{key}{part.dtype}{part.shape}".encode())
            tensor = part.dequantize() if part.is_quantized else part
            weights.update(tensor.detach().cpu().contiguous().reshape(-1).view(torch.uint8).numpy().data)
    return weights.hexdigest()


def fingerprints(network: Any, tokenizer: Any) -> tuple[str, str]:
    """A hash of the weights, config and tokenizer, and one of the weights alone."""
    network = _unwrapped(network)
    weights, rules = hash_of_weights(network), _tokenizer_rules(tokenizer)
    configs = [one.to_json_string() for one in (network.config, getattr(network, "generation_config", None)) if one]
    return digest(weights, *configs, _switches(network), _code(network), rules, size=64), weights


def _switches(network: Any) -> list[list[str]]:
    """An adapter can be switched or scaled with no change to any weight."""
    return [[repr(vars(part).get(key)) for key in _ADAPTER_STATE] for part in network.modules()]


def _code(network: Any) -> list[str]:
    """The caller's own layers and hooks, with their source: they can change scores without any weight."""
    found = []
    for part in network.modules():
        for function in (part.forward, *part._forward_pre_hooks.values(), *part._forward_hooks.values()):
            if str(getattr(function, "__module__", "")).partition(".")[0] not in _LIBRARIES:
                found.append(getattr(function, "__qualname__", type(function).__name__))
                with suppress(OSError, TypeError):
                    found.append(inspect.getsource(function))
    return found


def _tokenizer_rules(tokenizer: Any) -> list[Any]:
    """All that decides a text's tokens. Padding and truncation are left out: each call to the tokenizer sets them."""
    marks = [tokenizer.mask_token_id, tokenizer.unk_token_id, tokenizer.bos_token_id, tokenizer.eos_token_id]
    if tokenizer.is_fast:
        return [marks, json.loads(tokenizer.backend_tokenizer.to_str()) | {"padding": None, "truncation": None}]
    marks += [tokenizer.src_lang] if hasattr(tokenizer, "src_lang") else []
    return [marks, sorted(tokenizer.get_vocab().items()), repr(sorted(tokenizer.init_kwargs.items()))]


def as_asked(network: Any, options: ModelOptions, warn: Warn) -> Any:
    """The network itself, or a copy where the dtype or device has to differ."""
    network, dtype = _unwrapped(network), getattr(torch, options.dtype)
    device = None if options.device == "auto" else choose_device(options, warn)
    if device is None and network.device.type == "mps" and dtype == torch.float64:
        warn("MPS has no float64, so the CPU ran.")
        device = torch.device("cpu")
    same_dtype = all(weight.dtype == dtype for weight in network.parameters() if weight.is_floating_point())
    if device in (None, network.device) and (same_dtype or getattr(network, "is_quantized", False)):
        return network
    places = {device} if device else {weight.device for weight in network.parameters()}
    if places != {torch.device("cpu")}:
        try:
            return _copied(network, device, dtype)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
        free_memory()
        problem = f"{device or network.device} has no room for a copy of the model in {options.dtype}"
        if options.device != "auto":
            raise ModelError(f'{problem}. Pass device="cpu", or the dtype that the model has.')
        warn(f"{problem}, so the CPU ran.")
    if (size := sum(weight.numel() for weight in network.parameters()) * dtype.itemsize) > (free := memory.available()):
        raise ModelError(
            f"a copy of the model in {options.dtype} needs {memory.gigabytes(size)}, and {memory.gigabytes(free)} of "
            "memory is free. Pass the dtype that the model has, to score it in place."
        )
    return _copied(network, torch.device("cpu"), dtype)


def _copied(network: Any, device: torch.device | None, dtype: torch.dtype) -> Any:
    """With no device, each layer stays on its own."""
    # Each weight is converted as it is copied, so that a large model is never held three times.
    converted: dict[int, Any] = {
        id(weight): torch.nn.Parameter(weight.detach().to(device, dtype), requires_grad=False)
        for weight in network.parameters()
        if weight.is_floating_point()
    }
    duplicate = copy.deepcopy(network, converted)
    # Under a `device_map`, hooks send each layer's inputs to its device, and the copy's `to` would move the original.
    for part in duplicate.modules():
        if device and hasattr(part, "_hf_hook"):
            part._hf_hook.execution_device = device
    return torch.nn.Module.to(duplicate, device=device, dtype=dtype)


class LiveScorer:
    """Scores a network that its owner goes on training, moving or resizing, as it is at each call."""

    holds_weights = True

    def __init__(
        self,
        name: str,
        network: Any,
        tokenizer: Any,
        options: ModelOptions,
        kind: AutoClassKind,
        warn: Warn,
    ) -> None:
        self._name, self._network, self._tokenizer = name, _unwrapped(network), tokenizer
        self._options, self._kind, self._warn = options, kind, warn
        self._start()
        self.settings, self.start_tokens = self._scorer.settings, self._scorer.start_tokens

    def _start(self) -> None:
        module = as_asked(self._network, self._options, self._warn)
        self._scorer: Scorer = self._kind.start(self._name, module, self._tokenizer, self._options)
        self._is_copy = module is not self._network
        self._state = self._current_state()
        self.architecture, self.device = self._scorer.architecture, self._scorer.device
        self.cautions = self._scorer.cautions

    def _current_state(self) -> list[Any]:
        weights = [weight.detach() for weight in self._network.parameters()]
        layout = [len(self._tokenizer), [(id(w), w.shape, w.dtype, w.device) for w in self._network.parameters()]]
        if not self._is_copy:
            return layout
        # Writing through `.data` leaves the version as it was, so the values are summed too.
        values = [(w._version, str(w.sum(dtype=torch.float32).item())) for w in weights]
        return [layout, values, _switches(self._network)]

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None:
        if self._current_state() != self._state:
            self._start()
        self._scorer.settings.update(self.settings)
        self._scorer.answer(requests, finished)
