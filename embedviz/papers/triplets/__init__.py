"""Zhu, Li and de Melo (2018): does a sentence encoder notice negation, roles and word order?"""
