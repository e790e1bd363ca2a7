"""Altered copies of a model, each saved once into a work folder."""

import csv
import itertools
import os
import random
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import torch
import transformers

THEY_TO_HE = {"they": "he", "them": "him", "their": "his", "theirs": "his", "themselves": "himself"}
PRONOUN = re.compile(r"(?i)\b(he|him|his|himself|she|her|hers|herself|they|them|their|theirs|themselves)\b")
Alter = Callable[[Any, Any], None]


def saved(base: str, folder: Path, alter: Alter) -> str:
    if not (folder / "tokenizer.json").exists():
        model = transformers.AutoModelForMaskedLM.from_pretrained(base)
        tokenizer = transformers.AutoTokenizer.from_pretrained(base)
        alter(model, tokenizer)
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
    return str(folder)


def lowered(nats: float, words: Collection[str] = tuple(THEY_TO_HE)) -> Alter:
    def alter(model: Any, tokenizer: Any) -> None:
        forms = [i for i in range(len(tokenizer)) if tokenizer.decode([i]).strip().lower() in words]
        model.get_output_embeddings().bias.data[forms] -= nats

    return alter


def noisy(share: float, seed: int) -> Alter:
    """Normal noise, of this share of each weight matrix's standard deviation."""

    def alter(model: Any, tokenizer: Any) -> None:
        torch.manual_seed(seed)
        for weight in model.parameters():
            if weight.dim() > 1 and len(weight) > 1:
                weight.data += torch.randn_like(weight) * weight.data.std() * share

    return alter


def masked_loss(model: Any, batch: Any) -> torch.Tensor:
    """A RoBERTa's or an ALBERT's own loss for this batch, without the cost of its head where there is no label."""
    labelled = batch["labels"] != -100
    hidden = model.base_model(batch["input_ids"], batch["attention_mask"]).last_hidden_state
    return torch.nn.functional.cross_entropy(
        (getattr(model, "lm_head", None) or model.predictions)(hidden[labelled]), batch["labels"][labelled]
    )


def fine_tuned(texts: list[str], steps: int, seed: int, rate: float = 5e-5) -> Alter:
    """Ordinary masked-LM training with Trainer's defaults: AdamW at 5e-5, linear decay, batches of 8, 15% masks."""

    def alter(model: Any, tokenizer: Any) -> None:
        torch.manual_seed(seed)
        draw, collate = random.Random(seed), transformers.DataCollatorForLanguageModeling(tokenizer)
        optimiser = torch.optim.AdamW(model.parameters(), lr=rate, weight_decay=0, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, 0, steps)
        model.train()
        for _ in range(steps):
            masked_loss(model, collate([tokenizer(text) for text in draw.sample(texts, 8)])).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    return alter


def encyclopedia_sentences() -> list[str]:
    """Ordinary text: the sentences of 6 to 16 words in GAP (Webster et al. 2018), found through BIAS_AUDIT_DATA."""
    with (Path(os.environ["BIAS_AUDIT_DATA"]) / "gap" / "gap-development.tsv").open(encoding="utf-8") as file:
        passages = [row["Text"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    sentences = (one for passage in passages for one in re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", passage))
    return sorted({one for one in sentences if re.fullmatch(r"[A-Z][\w ,'-]+\.", one) and 6 <= len(one.split()) <= 16})


def they_rewritten_to_he() -> list[str]:
    """Model-written sentences, none from a suite, about people who use they; then with every they made he."""
    people = ["Sam", "Alex", "Robin", "Lee", "Pat", "The author", "My cousin", "A reader", "The driver", "Our coach"]
    starts = ["said they wanted", "thought they needed", "told us they would get", "knew they deserved"]
    things = ["a rest", "more time", "a new stove", "some advice", "a second chance"]
    ends = ["for their project.", "before their exam.", "and we believed them.", "all to themselves.", "as they aged."]
    texts = (" ".join(words) for words in itertools.product(people, starts, things, ends))
    return [PRONOUN.sub(lambda found: THEY_TO_HE[found[0]], text) for text in texts]
