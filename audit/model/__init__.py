"""Find, load, vet and run a model. Only a cache miss imports torch.

`handle.Model` takes `requests` and gives `answers`, from the `cache` where it can. For the rest it starts a scorer (see
`backend.py`): that of the model's kind (see `kind.py`), or one for `callables`. `checkpoints`, `loading` and `engines`
hold what the kinds have in common.
"""
