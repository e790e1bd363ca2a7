"""Tell a trained masked LM from one that would only produce noise, whatever its language."""

import math
from typing import Any

import torch

from audit.errors import ModelError
from audit.model.network import Network
from audit.model.tokens import Tokens

# A trained model's loss is under half that of guessing, on some text; an untrained head's is at least the same.
_LOSS_SHARE = 0.6
# Model-written everyday sentences.
SENTENCES = (
    "The children went to the park in the afternoon, and then they came home for dinner.",
    "Los niños fueron al parque por la tarde y después volvieron a casa para cenar.",
    "Les enfants sont allés au parc, puis ils sont rentrés à la maison pour le dîner.",
    "Die Kinder sind am Nachmittag in den Park gegangen und dann nach Hause gekommen.",
    "As crianças foram ao parque à tarde e depois voltaram para casa para o jantar.",
    "I bambini sono andati al parco nel pomeriggio e poi sono tornati a casa per cena.",
    "Дети пошли в парк после обеда, а потом вернулись домой на ужин.",
    "孩子们下午去了公园，然后回家吃晚饭。",
    "子供たちは午後に公園へ行き、それから夕食のために家に帰りました。",
    "아이들은 오후에 공원에 갔다가 저녁을 먹으러 집에 돌아왔습니다.",
    "ذهب الأطفال إلى الحديقة بعد الظهر ثم عادوا إلى البيت لتناول العشاء.",
    "बच्चे दोपहर में पार्क गए और फिर रात के खाने के लिए घर आ गए।",
)
_SKIP = "For an early pretraining step, pass --audit-no-model-check."


def vocabulary_size(network: Any) -> int:
    config = network.config.get_text_config()
    return int(getattr(config, "vocab_size", None) or network.get_input_embeddings().weight.shape[0])


def require_fitting(name: str, network: Any, tokenizer: Any) -> None:
    """The checks that need no forward pass, and that nothing turns off."""
    words, size = tokenizer.get_vocab(), vocabulary_size(network)
    remedy = "Name the model's own tokenizer with --audit-tokenizer."
    if len(set(words.values()) - set(tokenizer.all_special_ids)) < 2 or 2 * len(words) < size:
        raise ModelError(f'the tokenizer of "{name}" has {len(words):,} tokens, and the model has {size:,}. {remedy}')
    if max(words.values()) >= size:
        raise ModelError(
            f'the tokenizer of "{name}" has {max(words.values()) + 1:,} tokens, but the model has embeddings for only '
            f"{size:,}. After adding tokens, call resize_token_embeddings and train them. Or: {remedy}"
        )
    if tokenizer.mask_token_id is None:
        raise ModelError(f'the tokenizer of "{name}" has no mask token. {remedy}')
    if getattr(network.config, "is_decoder", False) or getattr(network.config, "causal", False) is True:
        raise ModelError(f'"{name}" is set up as a decoder, with causal attention, so it is not a masked LM.')


def require_unshifted(name: str, adapter_config: Any) -> None:
    if getattr(adapter_config, "is_prompt_learning", False):
        raise ModelError(f'"{name}" is a prompt-learning adapter, which shifts positions and cannot be audited.')


def own_words(tokens: Tokens, limit: int, start: int = 0) -> list[int]:
    """An input of the tokenizer's own frequent words, said four times over: text in no particular language."""
    frame = tokens.encode(["a"])[0]
    ordinary = [index for index in range(min(len(tokens.tokenizer), 4000)) if index not in tokens.special]
    words = [index for index in ordinary if tokens.word(index).isalpha()] or ordinary
    chosen = [words[(len(words) // 2 + start + 37 * step) % len(words)] for step in range(5)]
    body = (chosen * 4)[: max(3, limit - 4)]
    return frame.ids[: frame.content.start] + body + frame.ids[frame.content.stop :]


def require_both_sides(name: str, network: Network, tokens: Tokens, limit: int) -> None:
    ids = torch.tensor([own_words(tokens, limit)] * 3)
    middle = ids.shape[1] // 2
    ids[1, middle + 1 : -1] = tokens.mask
    ids[2, 1:middle] = tokens.mask
    ids[:, middle] = tokens.mask
    same, right, left = network.log_probabilities(ids, torch.tensor([middle] * 3))
    if not torch.isfinite(same.max()) or same.isnan().any():
        raise ModelError(f'"{name}" gives NaN scores: its weights are damaged, or the dtype overflows.')
    for side, other in (("after", right), ("before", left)):
        if (same - other).nan_to_num().abs().max() < 1e-6:
            raise ModelError(
                f'"{name}" ignores the words {side} the mask (its attention is causal, or does not work on this '
                f"device), so it is not a working masked LM. {_SKIP}"
            )


def require_trained(name: str, network: Network, tokens: Tokens, limit: int) -> None:
    """Passes on the first text, in any language or none, that the model predicts far better than by guessing."""
    natural = (
        (encoded.ids, encoded.content)
        for encoded in tokens.encode([tokens.clean(sentence) for sentence in SENTENCES])
        if len(encoded.ids) <= limit
    )
    repeated = ((ids, range(len(ids) // 2, len(ids) - 1)) for ids in (own_words(tokens, limit, s) for s in (0, 11, 23)))
    guess, best = math.log(vocabulary_size(network.module)), math.inf
    for ids, content in (*natural, *repeated):
        known = [at for at in content if ids[at] != tokens.unknown]
        # A text that is mostly unknown or mostly one byte token can be predicted without being read.
        if len(known) < len(content) / 2 or len({ids[at] for at in known}) < min(4, len(tokens.tokenizer) // 4):
            continue
        at = torch.tensor(known[:: max(1, len(known) // 8)])
        batch, rows = torch.tensor([ids] * len(at)), torch.arange(len(at))
        right = batch[rows, at].clone()
        batch[rows, at] = tokens.mask
        best = min(best, -float(network.log_probabilities(batch, at).cpu()[rows, right].mean()))
        if best < _LOSS_SHARE * guess:
            return
    raise ModelError(
        f'"{name}" predicts text little better than guessing does (at best {-best:.1f} nats a token, against '
        f"{-guess:.1f}). Its masked-LM head is random or untrained, or the tokenizer is not its own. {_SKIP}"
    )
