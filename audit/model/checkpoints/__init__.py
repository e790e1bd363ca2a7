"""From a name to files on disk, and their fingerprint. Nothing here imports torch."""
