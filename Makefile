PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-data lint

run: .venv/.installed
	$(BIN)/embedviz app

test: test-data
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-data: .venv/.installed-dev
	$(BIN)/python -m tests.fetch_data

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/.installed-dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[dev,cluster]"
	touch $@ .venv/.installed
