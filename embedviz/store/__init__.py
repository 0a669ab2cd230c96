"""The workspace: corpora, models, names, the cache, and cleaning up."""
