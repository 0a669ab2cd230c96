"""The start page: one live example, and a card for each paper."""
