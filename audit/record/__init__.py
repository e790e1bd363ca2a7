"""The versioned data that the layers pass along and that reports store."""
