"""Akama et al. (2018): far words carry style, and near words carry syntax and meaning."""
