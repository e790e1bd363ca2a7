"""Tokenise, batch and run a loaded network. Shared by every kind of model."""
