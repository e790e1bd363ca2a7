"""The pytest adapter, and nothing else."""
