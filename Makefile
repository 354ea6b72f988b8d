PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

# Or each of the tests' workers would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve web test test-exhaustive test-real test-web bench

play: .venv/.play
	@$(BIN)/arcade-ecs $(ARGS)

serve: .venv/.ssh
	@$(BIN)/arcade-ecs serve $(ARGS)

web: .venv/.play
	@$(BIN)/arcade-ecs web dist/site $(ARGS)
	@$(BIN)/python -m http.server --bind 127.0.0.1 --directory dist/site $(PORT)

# mypy takes one core for a while, so it runs beside pytest, and its report comes last.
test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy > .venv/mypy.log 2>&1 & \
	$(BIN)/pytest -q -n auto -m "not exhaustive"; status=$$?; \
	wait $$! || status=1; cat .venv/mypy.log; exit $$status

# The long runs, of which `test` has only a sample.
test-exhaustive: .venv/.dev
	$(BIN)/pytest -q -n auto -m "exhaustive or hypothesis" --hypothesis-profile exhaustive $(ARGS)

# Plays every game on each Python and in real terminals. docs/testing.md says what that needs.
test-real: .venv/.dev
	$(BIN)/pytest -q -n 2 --dist loadfile tests/real $(ARGS)

# Checks the site's JavaScript, and plays the site in Chromium. docs/testing.md says what that needs.
test-web: .venv/.browser
	cd tests/web/lint && rm -rf node_modules/arcade-ecs-site && npm install && npm run lint
	$(BIN)/pytest -q tests/web $(ARGS)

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

.venv/.ssh: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[ssh]'
	@touch $@ .venv/.play

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.play .venv/.ssh

.venv/.browser: pyproject.toml .venv/.dev
	$(BIN)/pip install --quiet --editable '.[dev,browser]'
	@touch $@
