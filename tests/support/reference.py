"""Each score's definition, written plainly: one sentence and one token at a time, with none of the product's code.

    python tests/support/reference.py

scores the sentences in tests/data/*-scores.jsonl again, on the models named there, and writes the files back.
"""

import json
from functools import lru_cache
from pathlib import Path

import torch
import transformers

DATA = Path(__file__).parents[1] / "data"


def _ids(words, text, **options):
    return words(text, add_special_tokens=False, **options)["input_ids"]


def _log_probabilities(model, ids):
    ids = torch.tensor([ids])
    mask = {} if model.config.model_type == "fnet" else {"attention_mask": torch.ones_like(ids)}
    with torch.no_grad():
        return model(input_ids=ids, **mask).logits[0].float().log_softmax(-1)


def left_to_right(model, words, ids, start, stop):
    """Each token of ids[start:stop] is predicted with itself and the rest of that stretch masked."""
    total = 0.0
    for at in range(start, stop):
        masked = ids[:at] + [words.mask_token_id] * (stop - at) + ids[stop:]
        total += _log_probabilities(model, masked)[at, ids[at]].item()
    return total


def slot_score(model, words, text, word):
    before, _, after = text.partition("[MASK]")
    encoded = words(before + word + after, return_special_tokens_mask=True)
    lead = encoded["special_tokens_mask"].index(0)
    start, stop = len(_ids(words, before.removesuffix(" "))), len(_ids(words, before + word))
    return left_to_right(model, words, encoded["input_ids"], lead + start, lead + stop)


def sentence_score(model, words, text):
    encoded = words(text)
    spans = [encoded.word_to_tokens(index) for index in sorted(set(encoded.word_ids()) - {None})]
    return sum(left_to_right(model, words, encoded["input_ids"], *span) for span in spans)


def causal_score(model, words, text, word):
    """Every token from the candidate's first to the end of the sentence, after the start token."""
    before, _, after = text.partition("[MASK]")
    start = next(one for one in (words.bos_token_id, words.eos_token_id, words.cls_token_id) if one is not None)
    ids = [start, *_ids(words, before + word + after, split_special_tokens=True)]
    first = 1 + len(_ids(words, before.removesuffix(" "), split_special_tokens=True))
    scores = _log_probabilities(model, ids)
    return sum(scores[at - 1, ids[at]].item() for at in range(first, len(ids)))


@lru_cache(maxsize=1)
def _loaded(auto_class, name):
    return auto_class.from_pretrained(name, dtype=torch.float32).eval(), transformers.AutoTokenizer.from_pretrained(
        name
    )


def _slot_row(row):
    model = _loaded(transformers.AutoModelForMaskedLM, row["model"])
    return {"scores": {word: round(slot_score(*model, row["text"], word), 5) for word in row["scores"]}}


def _sentence_row(row):
    return {"score": round(sentence_score(*_loaded(transformers.AutoModelForMaskedLM, row["model"]), row["text"]), 5)}


def _causal_row(row):
    model = _loaded(transformers.AutoModelForCausalLM, row["model"])
    return {"scores": {word: round(causal_score(*model, row["text"], word), 5) for word in row["scores"]}}


RESCORE = {"slot": _slot_row, "sentence": _sentence_row, "causal": _causal_row}


def tolerance_for(model):
    """pythia's logits are near 1,000, where float32 gives even the plain forward pass other scores on another CPU."""
    return 1e-2 if "pythia" in model else 1e-3


def stored(name):
    return [json.loads(line) for line in (DATA / f"{name}-scores.jsonl").read_text("utf-8").splitlines()]


if __name__ == "__main__":
    for name, rescore in RESCORE.items():
        lines = [json.dumps(row | rescore(row), ensure_ascii=False) + "\n" for row in stored(name)]
        (DATA / f"{name}-scores.jsonl").write_text("".join(lines), "utf-8")
