"""Babanejad et al. (2020): which preprocessing helps word vectors with sentiment, emotion and sarcasm, and where."""
