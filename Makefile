PYTHON ?= python3
export PATH := $(PATH):$(CURDIR)/.venv/bin:$(CURDIR)/.venv/actionlint/bin
export NO_MKDOCS_2_WARNING := 1

INSTALL := .venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
VENDORED_BY := tools/hatch_build.py tools/finish_cards.py tools/trim_stdlib.mjs tools/round_cards.mjs cardgames/display/emoji.toml
SET_UP_BY := pyproject.toml constraints.txt node_modules/.package-lock.json $(VENDORED_BY)

# A file stays with one worker: a notebook's cells share a kernel, and a module its fixtures.
WORKERS ?= auto
PYTEST := .venv/bin/pytest -n $(WORKERS) --dist loadfile --no-loadscope-reorder -rfEs

.PHONY: run quick test lint train bench bench-bots bench-build bench-browser checkers browsers

run: .venv/.run
	.venv/bin/cardgames $(ARGS)

quick: lint
	$(PYTEST) -m "not slow" $(ARGS)

test: lint browsers
	$(PYTEST) $(ARGS)

lint: checkers
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	node_modules/.bin/tsc -p tsconfig.json
	node_modules/.bin/tsc -p tsconfig.workers.json
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/eslint -c tools/minimum_browsers.mjs --max-warnings 0 cardgames cardgames_site tutorial
	node_modules/.bin/eslint -c tools/script_layers.mjs --no-inline-config cardgames_site/web
	actionlint .github/workflows/*.yml

train: .venv/.dev
	.venv/bin/python -m training $(ARGS)

# One after the other, also under -j: each needs a quiet machine.
bench:
	$(MAKE) bench-bots
	$(MAKE) bench-build
	$(MAKE) bench-browser

bench-bots: .venv/.dev
	.venv/bin/python -m benchmarks.bots $(ARGS)
	.venv/bin/python -m benchmarks.practice

bench-build: .venv/.dev
	.venv/bin/python -m benchmarks.build

bench-browser: browsers
	.venv/bin/python -m benchmarks.browser $(ARGS)

checkers: .venv/.dev
	.ci/install-tools checkers

# After the checkers also under -j, since two runs of apt-get cannot overlap.
browsers: checkers
	.ci/install-tools browsers

.venv/.run: $(SET_UP_BY) | .venv/pyvenv.cfg
	@echo "Installing. The first time takes a few minutes."
	$(INSTALL) -e .
	touch $@

.venv/.dev: $(SET_UP_BY) | .venv/pyvenv.cfg
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/.run

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

node_modules/.package-lock.json: package-lock.json
	npm ci
