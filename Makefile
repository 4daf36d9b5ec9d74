PYTHON ?= python3
BIN = .venv/bin
SOURCE = $(patsubst %/__init__.py,%,$(filter-out tests/%,$(wildcard */__init__.py)))

# The tests start hundreds of processes, and each would compile all of Regnal again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-browser test-stack test-postgres lint hangs bench bench-long soak screenshots freeze

run: .venv/installed
	$(BIN)/regnal serve $(ARGS)

PYTEST = $(BIN)/pytest -n 2 --dist loadgroup

# The tests of how Regnal is installed, upgraded, hosted and guarded, and of what it survives.
STACK = tests/faults tests/production tests/guards tests/frozen $(patsubst %,tests/postal/test_%.py,commands pipe) \
	$(patsubst %,tests/regnal/test_%.py,backups commands compose disks moving_house recipes redis wheel)
FEATURES = $(addprefix --ignore=,$(STACK))

test: .venv/installed-dev
	$(PYTEST) $(FEATURES) -m 'not slow and not browser' $(ARGS)

test-slow: .venv/installed-dev
	$(PYTEST) $(FEATURES) -m 'slow and not browser' $(ARGS)

test-browser: .venv/installed-dev
	$(PYTEST) $(FEATURES) -m browser $(ARGS)

test-stack: .venv/installed-dev
	$(PYTEST) $(STACK) $(ARGS)

# It leaves out the tests that `test`, `test-slow` and `test-stack` have found to send no SQL of their own.
test-postgres: .venv/installed-dev
	TEST_ON=postgres $(PYTEST) $(ARGS)

# A scratch data folder keeps the checks away from a developer's own campaigns.
lint: export REGNAL_DATA = .venv/lint-data
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SOURCE) manage.py
	$(BIN)/lint-imports
	$(BIN)/regnal makemigrations --check --dry-run

hangs: .venv/installed-dev
	$(BIN)/python -m benchmarks.hangs

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-long: .venv/installed-dev
	$(BIN)/python -m benchmarks.long $(ARGS)

soak: .venv/installed-dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m studio.screenshots

freeze: .venv/installed-dev
	$(BIN)/python -m tests.frozen.freeze

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Regnal needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { echo "On Debian and Ubuntu, install python3-venv first."; exit 1; }
	@# The pip that comes with an older Python takes twice as long.
	-@$(PIP) --upgrade pip

# A Python that is newer than the tested versions has no builds of some, and compiling them takes long or fails.
# http-ece has no builds at all, and is plain Python.
PIP = $(BIN)/python -m pip install --quiet
install = $(PIP) --only-binary :all: --no-binary http-ece --constraint constraints.txt --editable $(1) \
	2>.venv/tested-versions.log \
	|| { echo "Not every tested version installs here (see .venv/tested-versions.log). Trying others."; \
	$(PIP) --prefer-binary --editable $(1); }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Regnal into .venv"
	@$(call install,.)
	@touch $@

# Compiling would be most of the wait, and little of what is installed is ever imported.
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Regnal and its test tools into .venv"
	@$(call install,'.[dev]' --no-compile)
	@touch $@ .venv/installed
