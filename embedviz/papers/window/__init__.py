"""Ri and Tsuruoka (2020), first half: small windows give functional neighbours, and large ones topical."""
