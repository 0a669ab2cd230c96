"""The store of corpora and models, and background jobs."""
