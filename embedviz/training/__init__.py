"""Recipes, the compiled kernels and the trainer."""
