PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
SERVING := $(VENV)/.serving
INSTALL := pip install --quiet --disable-pip-version-check --constraint constraints.txt
RELEASE := 016318c

# Nothing is compiled when it is installed, so each process would compile it all again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint examples manual surface installs translations bench fuzz pins

run: $(SERVING)
	@$(BIN)/tenzone serve $(ARGS)

test: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Rewrites each example's checked-in ruling. Read the diff: it shows what a change did to the rules.
examples: $(READY)
	for fight in examples/*.fight; do \
		$(BIN)/tenzone referee $$fight > $${fight%.fight}.ruling.txt || exit 1; \
	done

# Rewrites the output of the commands that the docs show. ARGS may name pages: the findings are slow.
manual: $(READY)
	$(BIN)/python tools/manual.py $(ARGS)

# Adds what is new to the snapshot of the public surface. It never takes anything out.
surface: $(READY)
	$(BIN)/python tools/surface.py

# Installs Tenzone outside the checkout, and uses it there. ARGS may name ways: wheel, git, checkout, manual.
installs: $(READY)
	$(BIN)/python tools/installs.py $(ARGS)

# Brings the catalogues up to date with the source, and compiles them. Run it again after translating.
translations: $(READY)
	$(BIN)/python tools/catalogues.py

# ARGS may name suites. The peers each get an environment of their own.
bench: $(READY) .venv-d20/.ready .venv-released/.ready
	PYTHONPATH=tests $(BIN)/python benchmarks/run.py \
		--d20 .venv-d20/bin/python --released .venv-released/bin/python $(ARGS)

# Fuzzes each parser for three minutes, then the API. ARGS may name targets.
fuzz: .venv-fuzz/.ready
	for target in $(or $(ARGS),dice tags threads sources exports api); do \
		PATH="$(CURDIR)/.venv-fuzz/bin:$$PATH" python tools/fuzz/$$target.py \
			$$([ $$target = api ] || echo -max_total_time=180) || exit 1; \
	done

# Moves every pin to the newest version that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear .venv-pins
	.venv-pins/bin/pip install --quiet --editable '.[dev]'
	.venv-pins/bin/pip freeze --exclude-editable > constraints.txt
	rm -rf .venv-pins

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tenzone needs Python 3.11 or later.")'
	@echo "Making a Python environment in $(VENV) ..." >&2
	@$(PYTHON) -m venv $(VENV)

# Modules are compiled when they are first used, which most never are.
$(SERVING): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Downloading and installing Tenzone's libraries. This is done once ..." >&2
	@$(BIN)/$(INSTALL) --no-compile --editable .
	@touch $@

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Downloading and installing Tenzone's libraries, and the tools that test it ..." >&2
	@$(BIN)/$(INSTALL) --no-compile --editable '.[dev]'
	@touch $(SERVING) $@

.venv-released/.ready: constraints.txt
	$(PYTHON) -m venv .venv-released
	.venv-released/bin/$(INSTALL) 'git+file://$(CURDIR)@$(RELEASE)'
	@touch $@

.venv-fuzz/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-fuzz
	.venv-fuzz/bin/$(INSTALL) --editable . atheris==3.0.0 schemathesis==4.32.5
	@touch $@

.venv-d20/.ready:
	$(PYTHON) -m venv .venv-d20
	.venv-d20/bin/pip install --quiet --disable-pip-version-check d20==1.1.2
	@touch $@
