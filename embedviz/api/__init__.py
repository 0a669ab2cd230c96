"""embedviz from Python. The command line is a thin layer over these functions; docs/api.md describes both."""
