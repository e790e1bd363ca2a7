"""Tiny real embedders and rerankers, saved as sentence-transformers saves them."""

import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import tiny
from tiny_tasks import random_classifier, shaken


def embedder(folder, pooling="mean", dense=False, **settings):
    words = tiny.tokenizer()
    plain = tiny.save(f"{folder}-plain", shaken(transformers.BertModel(tiny.config(len(words)))), words)
    stages = [modules.Transformer(plain)]
    width = stages[0].get_embedding_dimension()
    stages += [modules.Pooling(width, pooling), *([shaken(modules.Dense(width, 8))] if dense else [])]
    SentenceTransformer(modules=stages, **settings).save(str(folder), create_model_card=False)
    return str(folder)


def reranker(folder, labels=("LABEL_0",)):
    CrossEncoder(tiny.save(f"{folder}-plain", *random_classifier(labels))).save(str(folder), create_model_card=False)
    return str(folder)
