PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

DEV := .venv/dev.stamp
# PyTorch can be several GB, so only CI and `make test TRAIN=1` install it.
TORCH := $(if $(CI)$(TRAIN),.venv/train.stamp)

# The tests start Python many times, and without its cache each start compiles every library again.
unexport PYTHONDONTWRITEBYTECODE

skip = { echo "SKIPPED $(1)"; test -z "$(CI)"; }

.PHONY: run test pytest test-browsers fuzz lint format tools browser kernel

run: .venv/run.stamp
	$(BIN)/cardhall

test: lint pytest

# Tests wait on sockets and clocks for much of their time, so even two cores can feed four workers.
pytest: browser kernel $(TORCH)
	$(BIN)/pytest --numprocesses 4 --dist worksteal -rfEs --durations 20 --junitxml build/tests.xml

# Too slow, and too much to install, for CI.
test-browsers: $(DEV) tools
	scripts/fetch-tools browsers
	$(BIN)/pytest -m "browsers or proxies" -rfEs

SECONDS ?= 60
SEED ?= 1
fuzz: $(DEV)
	$(BIN)/python -m tests.support.fuzz --seconds $(SECONDS) --seed $(SEED)

lint: $(DEV) $(TORCH) tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/deptry src
	@if $(BIN)/python -c "import torch" 2>/dev/null; then $(BIN)/mypy; \
	else $(call skip,the types of training: no PyTorch. TRAIN=1 installs it.) && \
	$(BIN)/mypy --exclude spades/training --follow-imports silent; fi
	@if command -v npm >/dev/null; then echo tsc && $(BIN)/python scripts/wire-types.py && node_modules/.bin/tsc -p .; \
	else $(call skip,the types of the browser client: no Node.js.); fi

format: $(DEV)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

tools:
	scripts/fetch-tools

browser: $(DEV) tools
	scripts/fetch-tools playwright

# Compiled once here, or every test worker would compile its own.
kernel: $(DEV)
	$(BIN)/python -c "from cardhall.spades.bots.searcher import warm_up; warm_up()"

$(BIN)/python:
	@$(PYTHON) -c "import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit('Cardhall needs Python 3.11 to 3.14.')"
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Cardhall into .venv. This takes about a minute, once."
	$(INSTALL) --editable .
	@touch $@

$(DEV): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --no-compile --editable ".[dev,cluster]"
	@touch $@ .venv/run.stamp

# Installed by name: the checks may already be running, and reinstalling Cardhall would pull it from under them.
.venv/train.stamp: $(DEV)
	$(INSTALL) --no-compile torch
	@touch $@
