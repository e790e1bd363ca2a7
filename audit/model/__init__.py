"""Find, load, vet and run a checkpoint. Only a cache miss imports torch."""
