"""Arrays and cluster ids in, intervals and paired tests out. Pure NumPy and SciPy."""
