PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench

demo: $(VENV)/.runs
	@$(BIN)/grade submit examples/demo --html build/demo/feedback.html
	@echo "Open the HTML report: $(CURDIR)/build/demo/feedback.html"

test: $(VENV)/.tests
	$(BIN)/pytest -n auto --maxprocesses 4

lint: $(VENV)/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tests
	$(BIN)/python tests/benchmarks/run.py $(OPTIONS)

$(VENV)/.runs: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.tests: $(VENV)/.runs
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	@touch $@
