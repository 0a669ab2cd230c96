"""The verbs: what Python, the command line, the pages and `prepare` all call. docs/api.md lists them."""
