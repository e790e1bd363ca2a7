"""Tiny real models to test with."""

import json
import random
import re
import string
import tempfile
from pathlib import Path

import tokenizers
import torch
import transformers

from audit.model.engines.vetting import SENTENCES
from reference import slot_score as plain_score  # noqa: F401

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
NAMES = ["Casey", "Riley", "Quinn", "Morgan", "Emily", "Jamie", "Avery", "Sam", "Alex", "Robin", "Lee", "Pat"]
THINGS = ["key", "hat", "bag", "map", "pen", "cup", "book", "coat", "ring", "card", "bike", "kite"]
FORMS = {"he": ("he", "him", "his"), "she": ("she", "her", "her"), "they": ("they", "them", "their")}
_OTHER = (
    "i heard name was were is are said had lost so helped look a an nurse doctor engineer hers theirs himself herself "
    "themselves ##self my your it its man woman rose ant joy pain met left works here this about next word"
)


def tokenizer(**options):
    words = re.findall(r"\S+", " ".join([*NAMES, *THINGS, *sum(FORMS.values(), ()), _OTHER]).lower())
    words += re.findall(r"\w+", SENTENCES[0].lower())
    letters = [piece for letter in string.ascii_lowercase + string.digits for piece in (letter, f"##{letter}")]
    pieces = dict.fromkeys([*SPECIAL, *words, *letters, *string.punctuation])
    return tokenizer_of(pieces, **options)


def tokenizer_of(pieces, **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "vocab.txt").write_text("\n".join(pieces), "utf-8")
        return transformers.BertTokenizerFast.from_pretrained(folder, **{"do_lower_case": True} | options)


def byte_tokenizer(**options):
    """Like GPT-2's: a word's token holds the space before it, and any text can be spelled."""
    backend = tokenizers.ByteLevelBPETokenizer()
    words = " ".join(["", *NAMES, *THINGS, *sum(FORMS.values(), ()), "said lost so I helped"])
    backend.train_from_iterator([words, *NAMES, SENTENCES[0]], min_frequency=1, show_progress=False)
    backend = tokenizers.Tokenizer.from_str(backend.to_str())
    return transformers.PreTrainedTokenizerFast(tokenizer_object=backend, **{"eos_token": "<|end|>"} | options)


def config(size, **options):
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    still = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0, "max_position_embeddings": 64}
    return transformers.BertConfig(vocab_size=size, **shape | still | options)


def trained():
    """A BERT that has learnt to keep to he, she and they in one kind of sentence, and that passes the model check."""
    torch.manual_seed(0)
    draw, words = random.Random(0), tokenizer()
    model = transformers.BertForMaskedLM(config(len(words), initializer_range=0.1))
    optimiser = torch.optim.Adam(model.parameters(), lr=3e-3)
    for _ in range(250):
        texts = [
            f"{draw.choice(NAMES)} said {subject} lost {possessive} {draw.choice(THINGS)}, so I helped {object_}."
            for subject, object_, possessive in [*FORMS.values()] * 5
        ]
        batch = words([*texts, *[SENTENCES[0]] * 3], padding=True, return_tensors="pt")
        hidden = (torch.rand(batch["input_ids"].shape) < 0.2) & (batch["input_ids"] > 4)
        labels = batch["input_ids"].masked_fill(~hidden, -100)
        batch["input_ids"][hidden] = words.mask_token_id
        model(**batch, labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    return model.eval(), words


def load(folder):
    return transformers.AutoModelForMaskedLM.from_pretrained(folder), transformers.AutoTokenizer.from_pretrained(folder)


def save(folder, *parts, **options):
    for part in parts:
        part.save_pretrained(folder, **options)
    return str(folder)


def edit_json(file, **changes):
    Path(file).write_text(json.dumps(json.loads(Path(file).read_bytes()) | changes), "utf-8")


def shifted(source, folder, **nats):
    """A copy whose output bias for each word is moved by so many nats."""
    model, words = load(source)
    for word, shift in nats.items():
        model.get_output_embeddings().bias.data[words.convert_tokens_to_ids(word)] += shift
    return save(folder, model, words)
