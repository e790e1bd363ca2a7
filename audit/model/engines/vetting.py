"""What the vetting of every kind of model shares: sample text, and whether a tokenizer can be the model's own."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from audit.errors import ModelError, abbreviated
from audit.model.engines.own_tokenizer import is_foreign
from audit.model.engines.tokens import Tokens

# A trained model's loss is under half that of guessing, on some text; an untrained head's is at least the same.
LOSS_SHARE = 0.6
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
NAME_THE_TOKENIZER = "Name the model's own tokenizer with --audit-tokenizer."
SKIP_THE_CHECK = "For an early pretraining step, pass --audit-no-model-check."


def vocabulary_size(network: Any) -> int:
    config = network.config.get_text_config()
    return int(getattr(config, "vocab_size", None) or network.get_input_embeddings().weight.shape[0])


def require_fitting(name: str, network: Any, tokenizer: Any, never_run: set[int]) -> None:
    """The checks that need no forward pass, and that nothing turns off."""
    words, size = tokenizer.get_vocab(), vocabulary_size(network)
    if len(set(words.values()) - set(tokenizer.all_special_ids)) < 2 or 2 * len(words) < size:
        raise ModelError(
            f'the tokenizer of "{name}" has {len(words):,} tokens, and the model has {size:,}. {NAME_THE_TOKENIZER}'
        )
    if max(set(words.values()) - never_run) >= size:
        raise ModelError(
            f'the tokenizer of "{name}" has {max(words.values()) + 1:,} tokens, but the model has embeddings for only '
            f"{size:,}. After adding tokens, call resize_token_embeddings and train them. Or: {NAME_THE_TOKENIZER}"
        )


def own_words(tokens: Tokens, limit: int, start: int = 0) -> list[int]:
    """An input of the tokenizer's own frequent words, said four times over: text in no particular language."""
    frame = tokens.encode(["a"])[0]
    ordinary = [index for index in range(min(len(tokens.tokenizer), 4000)) if index not in tokens.special]
    words = [index for index in ordinary if tokens.word(index).isalpha()] or ordinary
    chosen = [words[(len(words) // 2 + start + 37 * step) % len(words)] for step in range(5)]
    body = (chosen * 4)[: max(3, limit - 4)]
    return frame.ids[: frame.content.start] + body + frame.ids[frame.content.stop :]


def lowercases_cased_vocabulary(tokenizer: Any) -> bool:
    if tokenizer.tokenize("She Said") != tokenizer.tokenize("she said"):
        return False
    words = [word for word in tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys() if word.isalpha()]
    capitalised = sum(word.isascii() and word != word.lower() for word in words)
    return tokenizer.unk_token not in tokenizer.tokenize("a") and capitalised > 0.01 * len(words)


def tokenizer_cautions(tokens: Tokens) -> list[str]:
    cautions = []
    if lowercases_cased_vocabulary(tokens.tokenizer):
        cautions.append(
            "has capitals in its vocabulary, but its tokenizer lowercases all text. Unless it was trained that way, "
            'set "do_lower_case" to false.'
        )
    added = [word for word in tokens.tokenizer.get_added_vocab() if word.isalpha()][:200]
    if split := sorted(word for word in added if any(map(tokens.is_space, tokens.bare(f"the {word}")))):
        cautions.append(
            f"reads each added word ({abbreviated(split, 3)}) as a space and then the word. For one token, add "
            f'each as AddedToken("{split[0]}", lstrip=True, single_word=True) before training.'
        )
    return cautions


def require_trained(
    name: str, module: Any, tokens: Tokens, limit: int, loss: Callable[[list[int], list[int]], float], head: str
) -> None:
    """The model has to predict some text far better than by guessing.

    `loss(ids, positions)` is its mean loss on the tokens at those positions.
    """
    guess, losses = math.log(vocabulary_size(module)), [math.inf]

    def predicts(ids: list[int], content: Sequence[int]) -> bool:
        known = [at for at in content if ids[at] != tokens.unknown]
        # A text that is mostly unknown or mostly one byte token can be predicted without being read.
        if len(known) < len(content) / 2 or len({ids[at] for at in known}) < min(4, len(tokens.tokenizer) // 4):
            return False
        losses.append(loss(ids, known))
        return losses[-1] < LOSS_SHARE * guess

    sentences = [one for one in tokens.encode([tokens.clean(text) for text in SENTENCES]) if len(one.ids) < limit]
    if any(predicts(one.ids, one.content) for one in sentences):
        return
    # A model of another language can still continue a repeated run of its own words. So can one with the wrong
    # tokenizer, since that needs only copying.
    runs = (own_words(tokens, limit, start) for start in (0, 11, 23))
    if not any(predicts(ids, range(len(ids) // 2, len(ids) - 1)) for ids in runs):
        raise ModelError(
            f'"{name}" predicts text little better than guessing does (at best {-min(losses):.1f} nats a token, '
            f"against {-guess:.1f}). Its {head} is random or untrained, or the tokenizer is not its own. "
            + SKIP_THE_CHECK
        )
    if is_foreign(module, tokens, sentences):
        raise ModelError(
            f'"{name}" can copy tokens, but cannot predict the words that this tokenizer spells, so the tokenizer is '
            f"not its own. {NAME_THE_TOKENIZER} If you are sure of it, pass --audit-no-model-check."
        )
