"""Conversations: with a causal LM through its own template, or with any model behind a server."""
