"""One module a probe: cases and a model in, labelled rows of numbers out."""
