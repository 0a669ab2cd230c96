"""The data sets that embedviz knows by name: their downloads and their readers."""
