PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test replays bench

play: .venv/.play
	@$(BIN)/arcade-ecs $(ARGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(MAKE) --no-print-directory replays
	$(BIN)/pytest -q -n auto

# Installs the wheel on each Python that this machine has, and verifies the stored recordings.
replays:
	@for version in 3.11 3.12 3.13; do \
		export PYENV_VERSION=$$version; env=.venv-$$version; \
		python$$version -c '' 2>/dev/null || { echo "No Python $$version here: skipped"; continue; }; \
		test -d $$env || python$$version -m venv $$env || exit 1; \
		$$env/bin/pip install --quiet . || exit 1; \
		for file in tests/recordings/*.rec; do \
			printf 'Python %s: ' $$version; $$env/bin/arcade-ecs replay --verify $$file || exit 1; \
		done; \
	done

# A real install in an environment of its own, so that start-up is timed as users get it.
bench:
	@test -d .venv-bench || $(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet '.[bench]'
	.venv-bench/bin/python benchmarks/run.py $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "arcade-ecs needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.play
