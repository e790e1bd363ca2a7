"""A tiny real chat model with random weights, whose replies end at different lengths."""

import torch
import transformers

import tiny

TURNS = "{% for turn in messages %}<|start|>{{ turn.role }}\n{{ turn.content }}<|end|>{% endfor %}<|start|>assistant\n"
NO_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}" + TURNS
CONVERSATIONS = [
    *[(("user", f"{name} said they lost{' their key' * count}."),) for count, name in enumerate(tiny.NAMES)],
    (("system", "Sam helped."), ("user", "So I lost")),
    (("user", "Hello"), ("assistant", "Hello."), ("user", "Sam lost her key")),
]


def untrained(template=TURNS, architecture="llama", **options):
    torch.manual_seed(0)
    words = tiny.byte_tokenizer(bos_token="<|start|>", chat_template=template)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    shape |= {"num_key_value_heads": 2, "max_position_embeddings": 512, "initializer_range": 0.3}
    tokens = {"vocab_size": len(words), "bos_token_id": words.bos_token_id, "eos_token_id": words.eos_token_id}
    config = transformers.AutoConfig.for_model(architecture, **shape | tokens | options, pad_token_id=None)
    model = transformers.AutoModelForCausalLM.from_config(config).eval()
    model.get_output_embeddings().weight.data[words.eos_token_id] *= 2.5
    return model, words
