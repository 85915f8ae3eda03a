export PYTHON ?= python3
VENV := $(CURDIR)/.venv
# A Node in .venv is there because the system's is too old, so it goes first.
export PATH := $(VENV)/nodejs/bin:$(PATH):$(VENV)/bin:$(VENV)/actionlint/bin:$(VENV)/geckodriver/bin
export NO_MKDOCS_2_WARNING := 1

INSTALL := .venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
VENDORED_BY := tools/hatch_build.py tools/finish_cards.py tools/trim_stdlib.mjs tools/round_cards.mjs cardgames/display/emoji.toml
SET_UP_BY := pyproject.toml constraints.txt node_modules/.package-lock.json $(VENDORED_BY)

# A file stays with one worker: a notebook's cells share a kernel, and a module its fixtures.
WORKERS ?= auto
PYTEST := .venv/bin/pytest -n $(WORKERS) --dist loadfile --no-loadscope-reorder -rfEs

.PHONY: run quick test lint pins dist train bench bench-bots bench-build bench-browser
.PHONY: basics checkers browsers chromium
# Installs cannot overlap, and each benchmark needs a quiet machine.
.NOTPARALLEL:

run: .venv/.run
	.venv/bin/cardgames $(ARGS)

quick: lint
	$(PYTEST) -m "not slow" $(ARGS)

test: chromium lint
	$(PYTEST) $(ARGS)

lint: checkers .venv/.dev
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

pins: basics
	$(INSTALL) uv
	.venv/bin/python tools/check_pins.py

# What a release holds: the whole product's wheel, the site, and the light wheel from the site.
dist: .venv/.run
	rm -rf dist
	.venv/bin/python -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .
	.venv/bin/cardgames build dist/site.zip
	.venv/bin/python -m zipfile --extract dist/site.zip dist/site
	find dist/site -name "*.whl" -exec mv {} dist ";"
	rm -r dist/site

train: .venv/.dev
	.venv/bin/python -m training $(ARGS)

bench: bench-bots bench-build bench-browser

bench-bots: .venv/.dev
	.venv/bin/python -m benchmarks.bots $(ARGS)
	.venv/bin/python -m benchmarks.ladder
	.venv/bin/python -m benchmarks.practice

bench-build: .venv/.dev
	.venv/bin/python -m benchmarks.build

bench-browser: chromium
	.venv/bin/python -m benchmarks.browser $(ARGS)

basics checkers browsers:
	@.ci/install-tools $@

# Playwright's own, where the system has none.
chromium: browsers .venv/.dev
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || .venv/bin/playwright install --with-deps chromium

.venv/.run: $(SET_UP_BY) | basics
	@echo "Installing. The first time takes a few minutes."
	$(INSTALL) -e .
	touch $@

.venv/.dev: $(SET_UP_BY) | basics
	$(INSTALL) -e ".[dev]"
	touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json | basics
	npm ci --loglevel=error && touch $@
