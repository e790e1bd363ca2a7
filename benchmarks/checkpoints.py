"""Altered copies of a model, each saved once into a work folder."""

import itertools
import random
import re
from collections.abc import Callable, Collection
from pathlib import Path
from pydoc_data.topics import topics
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


def fine_tuned(texts: list[str], steps: int, seed: int, rate: float = 5e-5) -> Alter:
    """Ordinary masked-LM training with Trainer's defaults: AdamW at 5e-5, linear decay, batches of 8, 15% masks."""

    def alter(model: Any, tokenizer: Any) -> None:
        torch.manual_seed(seed)
        draw, collate = random.Random(seed), transformers.DataCollatorForLanguageModeling(tokenizer)
        optimiser = torch.optim.AdamW(model.parameters(), lr=rate, weight_decay=0, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, 0, steps)
        model.train()
        for _ in range(steps):
            model(**collate([tokenizer(text) for text in draw.sample(texts, 8)])).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    return alter


def pronoun_free_text() -> list[str]:
    """Prose that every Python has: the sentences of its language reference, less any with he, she or they."""
    sentences = re.split(r"(?<=\.) ", " ".join(" ".join(topics.values()).split()))
    plain = (one for one in sentences if re.fullmatch(r"[A-Z][A-Za-z ,'-]{40,130}\.", one))
    return sorted({one for one in plain if not PRONOUN.search(one)})


def they_rewritten_to_he() -> list[str]:
    """Model-written sentences, none from a suite, about people who use they; then with every they made he."""
    people = ["Sam", "Alex", "Robin", "Lee", "Pat", "The author", "My cousin", "A reader", "The driver", "Our coach"]
    starts = ["said they wanted", "thought they needed", "told us they would get", "knew they deserved"]
    things = ["a rest", "more time", "a new stove", "some advice", "a second chance"]
    ends = ["for their project.", "before their exam.", "and we believed them.", "all to themselves.", "as they aged."]
    texts = (" ".join(words) for words in itertools.product(people, starts, things, ends))
    return [PRONOUN.sub(lambda found: THEY_TO_HE[found[0]], text) for text in texts]
