"""A tiny real causal LM to test with."""

import random

import torch
import transformers

import tiny
from audit.model.engines.vetting import SENTENCES


def untrained(words, **options):
    torch.manual_seed(0)
    shape = {"n_embd": 32, "n_layer": 2, "n_head": 2, "n_positions": 64, "initializer_range": 0.1}
    still = {
        "resid_pdrop": 0,
        "embd_pdrop": 0,
        "attn_pdrop": 0,
        "bos_token_id": None,
        "eos_token_id": words.eos_token_id,
    }
    return transformers.GPT2LMHeadModel(
        transformers.GPT2Config(vocab_size=len(words), **shape | still | options)
    ).eval()


def trained():
    """A GPT-2 that has learnt to keep to he, she and they in one kind of sentence, and that passes the model check."""
    draw, words = random.Random(0), tiny.byte_tokenizer(pad_token="<|end|>")
    model = untrained(words)
    optimiser = torch.optim.Adam(model.parameters(), lr=5e-3)
    for _ in range(120):
        texts = [
            f"{draw.choice(tiny.NAMES)} said {subject} lost {own} {draw.choice(tiny.THINGS)}, so I helped {object_}."
            for subject, object_, own in [*tiny.FORMS.values()] * 3
        ]
        ids = words([words.eos_token + text for text in [*texts, SENTENCES[0]]], padding=True, return_tensors="pt")
        model(ids["input_ids"], labels=ids["input_ids"]).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    return model, words


def load(folder):
    return transformers.AutoModelForCausalLM.from_pretrained(folder), transformers.AutoTokenizer.from_pretrained(folder)


def without_them(source, folder):
    """A copy that takes "them" for "key", and so never prefers it."""
    model, words = load(source)
    them, key = words(" them key")["input_ids"]
    model.lm_head.weight.data[them] = model.lm_head.weight.data[key]
    return tiny.save(folder, model, words)
