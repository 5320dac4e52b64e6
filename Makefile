# make.py does the work, so that a computer with no make can do it too.
PYTHON ?= python3

.PHONY: run test lint bench

run test bench:
	$(PYTHON) make.py $@ $(ARGS)

lint:
	$(PYTHON) make.py lint
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings
