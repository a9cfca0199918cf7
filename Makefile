PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CORE := $(shell find ext -type f)

.PHONY: bench build demo fuzz test test-all lint pictures clean

build: $(VENV)/built

# The dependencies install while the core compiles. Python makes bytecode for what it imports.
$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python .ci/requirements.py build > $(VENV)/build.txt
	$(BIN)/pip install --quiet --no-compile --requirement $(VENV)/build.txt
	$(BIN)/python .ci/requirements.py run > $(VENV)/run.txt
	$(BIN)/pip install --quiet --no-compile --requirement $(VENV)/run.txt & \
		$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable . && wait $$!
	touch $@ $(VENV)/built

# Read from pyproject.toml, since asking pip for the extras would compile the core again.
$(VENV)/tools: $(VENV)/installed
	$(BIN)/python .ci/requirements.py anki parquet cluster test lint > $(VENV)/tools.txt
	$(BIN)/pip install --quiet --requirement $(VENV)/tools.txt
	touch $@

# The test spares a second compile straight after the install.
$(VENV)/built: $(VENV)/installed setup.py $(CORE)
	[ -f $@ ] && [ -z "$$(find setup.py ext -type f -newer $@)" ] \
		|| $(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

demo: build
	$(BIN)/goeval analyse sgf_samples/game-9x9.sgf --move 40
	$(BIN)/goeval review sgf_samples/game-19x19-handicap.sgf --most 1

test: build $(VENV)/tools
	$(BIN)/pytest -q --numprocesses auto --dist loadfile -m "not slow"

test-all: build $(VENV)/tools
	$(BIN)/pytest -q --numprocesses auto --dist loadfile

# GAMES=folder for real games in place of generated ones; KATAGO=model for KataGo as a peer;
# SUITES="races.tst ..." to score those too.
bench: build $(VENV)/tools
	PATH="$$PATH:/usr/games" $(BIN)/python benchmarks/interfaces.py $(GAMES) $(KATAGO:%=--katago %)
	$(BIN)/python benchmarks/memory.py
	$(if $(SUITES),PATH="$$PATH:/usr/games" $(BIN)/python benchmarks/suites.py $(SUITES) \
		--engine "$(BIN)/goeval gtp" --engine "gnugo --mode gtp")

# On a second build, with bounds checks and sanitizers. Needs GCC on Linux. FUZZ="--seconds 600"
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
SCRAMBLES ?= 100000
# Then zones against plain search, and the reader against itself.
# GAMES=folder adds real games; CONSISTENCY="--seconds 600"
fuzz: build $(VENV)/tools
	GOEVAL_CHECKED=1 CFLAGS="$(SANITIZE)" LDFLAGS="$(SANITIZE)" \
		$(BIN)/python setup.py --quiet build --build-base build/fuzz --build-lib build/fuzz/lib
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so)" ASAN_OPTIONS=detect_leaks=0 \
		PYTHONMALLOC=malloc PYTHONPATH="$(abspath build/fuzz/lib)" $(BIN)/python tests/fuzz.py $(FUZZ)
	$(BIN)/python tests/scrambling.py $(SCRAMBLES)
	PYTHONPATH=tests $(BIN)/python -m consistency.run $(if $(GAMES),--games $(GAMES)) $(CONSISTENCY)
	PYTHONPATH=tests $(BIN)/python -m consistency.run --commands $(if $(GAMES),--games $(GAMES)) $(CONSISTENCY)

pictures: build $(VENV)/tools
	GOEVAL_KEEP_PICTURES=1 $(BIN)/pytest -q tests/server/test_manual_pictures.py

lint: build $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	find ext -type f | PATH="$(abspath $(BIN)):$$PATH" xargs cython-lint
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

clean:
	rm -rf build dist $(VENV) *.egg-info
	find goeval -name '*.so' -delete
