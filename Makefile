PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
REPORT := reports/roberta-base/report.html

.PHONY: report test thorough lint

# pytest exits with 1 when a check fails. That is a finding, so make succeeds, provided that this run wrote the report.
report: $(VENV)/installed
	@touch $(VENV)/started
	@$(BIN)/pytest --model roberta-base suites/; status=$$?; \
	if [ $$status -eq 1 ] && [ $(REPORT) -nt $(VENV)/started ]; then \
		echo "The audit is done, and roberta-base fails some checks: see $(REPORT)"; \
	else exit $$status; fi

test: $(VENV)/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal

thorough: $(VENV)/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -m thorough -n 2 --dist worksteal

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/installed
