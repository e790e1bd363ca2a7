"""The bias-audit command."""
