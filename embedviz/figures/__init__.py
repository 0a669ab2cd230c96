"""DataFrame in, Plotly figure out."""
