"""What can be asked for: a corpus, a model, a map, a comparison, an alignment, a score."""
