"""The registry, and one folder for each paper with all that only it needs."""
