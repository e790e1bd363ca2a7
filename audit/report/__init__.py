"""One writer a format, all fed by one record."""
