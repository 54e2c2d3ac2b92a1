PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmark

demo: .venv/ready
	rm -rf .venv/demo
	$(BIN)/grade new second --from docs/examples/second/solution.py --course .venv/demo
	$(BIN)/grade docs/examples/second/student.py --course .venv/demo --min-score 0

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy graders benchmarks hatch_build.py
	@# Exercises reuse module names, so each is checked on its own.
	@set -e; for spec in specs/*; do id=$${spec#specs/}; echo "mypy $$id"; \
		$(BIN)/mypy --explicit-package-bases $$spec; \
		$(BIN)/mypy student_template/$$id; \
		MYPYPATH=reference/$$id:student_template/$$id $(BIN)/mypy reference/$$id; \
	done

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

benchmark: .venv/ready .venv/check50/bin/check50
	$(BIN)/python -m benchmarks.compare .venv/check50/bin/check50

.venv/check50/bin/check50: | .venv/ready
	$(PYTHON) -m venv .venv/check50
	.venv/check50/bin/pip install --quiet check50==3.5.0
