PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench
.PRECIOUS: .venv/with-%

run: .venv/with-nothing
	$(BIN)/cranium serve $(ARGS)

test: .venv/with-test
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

bench: .venv/with-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

# An empty file for each set of extras that is installed.
.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable '.$(if $(filter nothing,$*),,[$*])'
	touch $@
