PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test durability lint tour fuzz bench revision

run: .venv/installed-all
	$(BIN)/neurodrill serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadgroup $(ARGS)

durability: .venv/installed-dev
	DURABILITY=full $(BIN)/pytest tests/durability --verbose --capture=no $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

tour: .venv/installed-dev
	npm install --silent --no-save --no-package-lock --prefix .venv axe-core@4.14.1
	$(BIN)/python -m tests.browser.tour $(ARGS)

fuzz: .venv/installed-fuzz
	$(BIN)/python -m tests.fuzz.parsers
	$(BIN)/python -m tests.fuzz.api

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks.generation
	$(BIN)/python -m benchmarks.start
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.batches
	$(BIN)/python -m benchmarks.banks
	$(BIN)/python -m benchmarks.features
	$(BIN)/python -m benchmarks.web
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.growth --postgres
	$(BIN)/python -m benchmarks.training
	$(BIN)/python -m benchmarks.guesser
	$(BIN)/python -m benchmarks.exam_plan
	$(BIN)/python -m benchmarks.habits
	$(BIN)/python -m benchmarks.soak

revision: .venv/installed-dev
	$(BIN)/python migrations/new_revision.py "$(MESSAGE)"

# installed-X marks that the project's extra X is in the environment.
.venv/installed-%: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	touch $@
