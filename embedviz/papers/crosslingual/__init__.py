"""Ri and Tsuruoka (2020), second half: spaces trained with larger windows are easier to align."""
