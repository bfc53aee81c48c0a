# Each target creates the virtual environment it needs. Override PYTHON to choose another Python,
# and PIP to choose another installer, as in: make test PIP="uv pip"
PYTHON ?= python3
PIP ?= pip
INSTALL = $(PYTHON) -m venv $(@D) && . $(@D)/bin/activate && $(PIP) install -q
DEV := . .venv/bin/activate &&

.PHONY: run lab export tidy test test-slow test-minimum lint api docs check-site readme benchmark scoreboard quarto

run: .venv-run/ready
	.venv-run/bin/python -m phd_nb

# LAB_FLAGS are passed to JupyterLab, as in: make lab LAB_FLAGS="--no-browser --port 8890"
# Until a notebook is trusted, JupyterLab does not render the HTML report in its stored output.
lab: .venv-book/ready
	.venv-book/bin/jupyter trust nbs/[0-9]*.ipynb >/dev/null
	. .venv-book/bin/activate && jupyter lab --LabApp.default_url=/lab/tree/nbs/01_stein.ipynb $(LAB_FLAGS)

# Every module is generated, and nbdev does not delete a module whose notebook was removed.
export: .venv/ready
	find phd_nb -name '*.py' -delete
	$(DEV) nbdev-export

# NBS limits this and the test targets to some notebooks, as in: make tidy NBS=nbs/01_stein.ipynb
tidy: .venv/ready
	$(DEV) python .ci/tidy.py $(NBS) && nbdev-clean

# Notebooks import each other's exported code, so export first.
test: export
	$(DEV) python .ci/test_notebooks.py $(NBS)

test-slow: export
	$(DEV) python .ci/test_notebooks.py --slow $(NBS)

# Unlike `make test`, this tests the exported package, with the minimum dependency versions
# and only the book extra installed.
test-minimum: .venv-minimum/ready
	. .venv-minimum/bin/activate && coverage erase && \
	coverage run .ci/test_notebooks.py --exported $(NBS) && coverage combine -q && coverage report

lint: .venv/ready
	$(DEV) ruff check . && ruff format --check .
	$(DEV) ruff check --select F $$(find phd_nb -name '*.py') && mypy && lint-imports

api: export
	$(DEV) nbdev-test nbs/reference/api.ipynb --save && nbdev-clean --fname nbs/reference/api.ipynb

# A sitemap needs absolute URLs, so delete it if the site has no base URL.
docs: quarto api
	$(DEV) rm -rf _proc && nbdev-docs && python .ci/prune_search.py
	if grep -q '<loc>/' _docs/sitemap.xml; then rm _docs/sitemap.xml _docs/robots.txt; fi

check-site: .venv/ready
	$(DEV) python .ci/check_site.py

readme: quarto .venv/ready
	$(DEV) rm -rf _proc index_files && nbdev-readme

benchmark: .venv/ready
	$(DEV) nbdev-test nbs/reference --file-glob "benchmarks*.ipynb" --n-workers 0 --flags benchmark --save && nbdev-clean
	@echo "The results are in nbs/reference/benchmarks*.ipynb"

# SCOREBOARD_FLAGS are passed on, as in: make scoreboard SCOREBOARD_FLAGS="--suites wide --sample 5"
scoreboard: export
	$(DEV) cd nbs/reference && python -m scoreboard $(SCOREBOARD_FLAGS)

# Without this check nbdev would try to install Quarto with sudo.
quarto:
	@command -v quarto >/dev/null || { echo "Install Quarto (quarto.org) and put it on PATH."; exit 1; }

.venv-run/ready: settings.ini
	$(INSTALL) -e . && touch $@

.venv-book/ready: settings.ini
	$(INSTALL) -e ".[book]" && touch $@

.venv/ready: settings.ini
	$(INSTALL) -e ".[dev]" && touch $@

# Pin every "name>=version" in settings.ini to exactly that version.
.venv-minimum/ready: settings.ini
	mkdir -p $(@D)
	sed -n -e 's/\[.*\]//' -e 's/>=/==/p' settings.ini > $(@D)/constraints.txt
	$(INSTALL) -c $(@D)/constraints.txt -e ".[book]" coverage && touch $@
