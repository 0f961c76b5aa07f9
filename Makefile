PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
TOOLS := .venv/tools-ready
LIBRARIES := .venv/libraries-ready
PROGRAMS := .venv/programs-ready
OLD_NUMPY := .venv/numpy-1.24
JS := .venv/js
JS_TOOLS := @biomejs/biome@2.6.11 typescript@5.9.3 preact@10.27.2

.PHONY: run test test-old-numpy test-old-numpy-briefly
.PHONY: test-system test-arm test-windows test-webkit test-wheels lint lint-js bench clean

run: $(READY)
	$(BIN)/shambler run $(ARGS)

test: $(TOOLS)
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

# The tests again on the numpy that Raspberry Pi OS Bookworm ships. It needs Python 3.11.
test-old-numpy: $(TOOLS) $(OLD_NUMPY)
	PYTHONPATH=$(CURDIR)/$(OLD_NUMPY) $(BIN)/python -c 'import numpy; assert numpy.__version__ == "1.24.2"'
	PYTHONPATH=$(CURDIR)/$(OLD_NUMPY) $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

# The parts that use numpy. Of the slow tests of video, one real clip shows that the tray runs on it.
test-old-numpy-briefly: ARGS = -n 0 -p no:cacheprovider tests/vision \
	tests/firmware/drivers/test_cameras.py tests/companion/test_odds.py \
	-k 'not (test_video or test_tray) or carpet'
test-old-numpy-briefly: test-old-numpy

# The test beds: see docs/test-beds.md. `make test-system ARGS="idle webcam"` runs some checks.
test-system test-arm test-windows test-webkit test-wheels: test-%: $(TOOLS)
	$(BIN)/python -m tests.beds.$* $(ARGS)

lint: $(TOOLS) lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Every script that begins with `// @ts-check`. Only those in tests/web/older-scripts.txt need not.
lint-js: $(JS)/ready $(LIBRARIES)
	$(BIN)/python -m tools.write_types
	grep -rlx --include='*.js' '// @ts-check' web/static | xargs -r $(JS)/node_modules/.bin/biome lint --error-on-warnings
	$(JS)/node_modules/.bin/tsc

# `make bench ONLY="odds table"` runs some of them.
ONLY ?= $(basename $(notdir $(wildcard tests/bench/[a-z]*.py)))
bench: $(TOOLS)
	@for name in $(ONLY); do echo "== $$name"; $(BIN)/python -m tests.bench.$$name || exit; done

clean:
	rm -rf .venv

# With the system's packages, so that on a Pi it finds picamera2 and lgpio, which come from apt.
$(BIN)/python:
	$(PYTHON) -m venv $(if $(wildcard /usr/lib/python3/dist-packages/picamera2),--system-site-packages) .venv

$(READY): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --editable .
	touch $@

# picamera2 is tested over a fake libcamera, and needs none of its compiled dependencies for that.
$(LIBRARIES): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	$(BIN)/pip install --quiet --no-compile --no-deps picamera2==0.3.38 videodev2
	touch $(READY) $@

$(PROGRAMS): tests/install-tools.sh | $(BIN)/python
	sh tests/install-tools.sh
	touch $@

$(TOOLS): $(LIBRARIES) $(PROGRAMS)
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium
	touch $@

$(JS)/ready: Makefile | $(PROGRAMS)
	npm install --silent --prefix $(JS) --no-package-lock --no-audit --no-fund $(JS_TOOLS)
	touch $@

$(OLD_NUMPY): | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --no-deps --target $@ numpy==1.24.2
