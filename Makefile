PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, as tests often wait for a browser or a program.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(os.cpu_count() + 1)')

.PHONY: schemas demo test pytest lint pyodide benchmark

demo: .venv/ready
	rm -rf .venv/demo
	$(BIN)/grade new second --from docs/examples/second/solution.py --course .venv/demo
	$(BIN)/grade batch docs/examples/second/class --course .venv/demo --exercise second --out .venv/demo/results
	$(BIN)/grade questions .venv/demo/results --format text

test: lint pytest

# CI sets CROUPIER_TEST_EVERYTHING=1, which adds the slow tests and forbids skipping any.
pytest: .venv/ready $(if $(CROUPIER_TEST_EVERYTHING),pyodide)
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal $(if $(CROUPIER_TEST_EVERYTHING),,-m "not slow")
	@$(if $(CROUPIER_TEST_EVERYTHING),,echo "Left to .ci/run: the slow tests, and three in four of the sample exercises and programs.")

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy --explicit-package-bases graders benchmarks specs hatch_build.py
	@# A starter and its solution have the same module names, so each is checked on its own.
	@set -e; for id in $(notdir $(wildcard specs/*)); do echo "mypy $$id"; \
		$(BIN)/mypy student_template/$$id; \
		MYPYPATH=reference/$$id:student_template/$$id $(BIN)/mypy reference/$$id; \
	done

# The tests of the site take Python for the browser from npm.
pyodide: .tools/node_modules/pyodide/package.json
.tools/node_modules/pyodide/package.json: graders/web/runtime.py | .venv/ready
	npm install --silent --no-save --no-audit --ignore-scripts --prefix .tools \
		pyodide@$$($(BIN)/python -c 'from graders.web.runtime import VERSION; print(VERSION)')
	touch $@

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

benchmark: .venv/ready .venv/check50/bin/check50
	$(BIN)/python -m benchmarks.compare .venv/check50/bin/check50

.venv/check50/bin/check50: | .venv/ready
	$(PYTHON) -m venv .venv/check50
	.venv/check50/bin/pip install --quiet check50==3.5.0

schemas: .venv/ready
	$(BIN)/python -c "from pathlib import Path; from graders.authoring.sample import *; \
		write_files(Path('docs/schemas'), published_schemas())"
