PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
# Only what is imported gets compiled, and it is kept: the tests start Python many times.
unexport PYTHONDONTWRITEBYTECODE
# uv installs in a fraction of pip's time. To use a mirror of PyPI, set UV_DEFAULT_INDEX.
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt

.PHONY: run test test-postgres test-sqlite test-fast lint bench messages islands constraints

run: .venv/for-running
	@$(BIN)/outpost serve --host $(HOST) --port $(PORT)

# The two passes share nothing, so `make -j test` runs them side by side.
test: test-postgres test-sqlite

# With Redis and Celery. Many of these tests wait for a clock, so three workers suit two cores.
test-postgres: .venv/for-testing
	$(BIN)/pytest -n 3 --dist loadfile -m "not sqlite" $(ARGS)

# The site as one process, as `make run` starts it.
test-sqlite: .venv/for-testing
	OUTPOST_TEST_DB=sqlite $(BIN)/pytest -m "not postgres and not once" $(ARGS)

# A first answer: SQLite, with no browser, no running site and no slow test.
test-fast: .venv/for-testing
	OUTPOST_TEST_DB=sqlite $(BIN)/pytest -q -n 2 --dist loadfile --ignore tests/browser --ignore tests/stack -m "not slow and not postgres" $(ARGS)

lint: export OUTPOST_DATA_DIR = .venv/scratch
lint: .venv/for-testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/outpost makemigrations --check --dry-run

# The figures of docs/performance.md. It needs PostgreSQL, Redis, Chromium and npm.
BENCH ?= moves page_cpu rounds reveal capacity profiles pages deadlines queue tournament idle sockets faults
bench: .venv/for-testing
	for name in $(BENCH); do $(BIN)/python -m benchmarks.$$name || exit; done

# Updates and compiles the translations. NEW=it also starts an Italian one.
messages: .venv/for-testing
	$(BIN)/python -m translations.catalogues $(NEW)

# Draws Outpost's islands again. Nothing else needs shapely.
islands: .venv/for-running
	$(INSTALL) "shapely>=2.1"
	$(BIN)/python -m art.islands

# Pins the newest versions that pyproject.toml allows. Intel Macs need older ones of three packages.
NOT_ON_INTEL_MACS := sys_platform != "darwin" or platform_machine != "x86_64"
constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet --editable ".[dev]"
	build/pins/bin/pip freeze --exclude-editable > build/pins/frozen
	sed -E 's/^(autobahn|cryptography|pyOpenSSL)==.*/&; $(NOT_ON_INTEL_MACS)/' build/pins/frozen > constraints.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Outpost needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	@echo "Installing into .venv. This is needed only once."
	@$(PYTHON) -m venv --clear .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/for-running: pyproject.toml constraints.txt | $(BIN)/uv
	@$(INSTALL) --editable .
	@touch $@

.venv/for-testing: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/for-running
