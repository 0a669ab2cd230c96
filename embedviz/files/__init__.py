"""The catalogue, verified downloads, and readers for users' files."""
