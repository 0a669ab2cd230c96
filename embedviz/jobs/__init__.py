"""Tasks, and the queue, workers and cluster that run them. Nothing here knows about words."""
