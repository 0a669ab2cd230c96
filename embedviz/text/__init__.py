"""Tokenizers, preprocessing steps and the tokenized Corpus."""
