"""A few steps of real training."""

import transformers

from tiny import NAMES


def trainer_of(model, words, folder, processor=None, **options):
    """It takes four steps, and saves after the second and the fourth."""
    usual = {"learning_rate": 1e-3, "report_to": [], "use_cpu": True, "disable_tqdm": True}
    arguments = transformers.TrainingArguments(folder, max_steps=4, save_steps=2, **usual | options)
    texts = [words(f"{name} said he lost his key, so I helped him.") for name in NAMES]
    collator = transformers.DataCollatorForLanguageModeling(words, mlm=words.mask_token is not None)
    return transformers.Trainer(model, arguments, collator, texts, processing_class=processor or words)
