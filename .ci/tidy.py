"""Make cell folding and links work in JupyterLab as they do on the website.

Quarto folds a cell because of a directive in its source, but JupyterLab reads only the
cell's metadata. This script writes that metadata from the directives. It also rewrites each
heading anchor in JupyterLab's format; nbs/site/links.lua converts it back for the website.

Usage: python .ci/tidy.py [NOTEBOOK ...]
"""

import json
import re
import sys
from glob import glob
from hashlib import sha256
from pathlib import Path

SOLUTION_DIRECTIVE = '#| code-summary: "Solution"'
FOLD_DIRECTIVES = {"#| code-fold: true", "#| hide", "#| echo: false"}
LINK_TO_HEADING = re.compile(r"(?<=\]\()([\w./]+\.ipynb)?#([^\s()]+)(?=\))")
SAFE_ANCHOR = re.compile(r"[\w?,.:'-]+", re.ASCII)  # needs no URL escaping


def read_notebook(path):
    notebook = json.loads(path.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def get_directives(cell):
    lines = cell["source"].splitlines() if cell["cell_type"] == "code" else []
    return {line for line in lines if line.startswith("#|")}


def set_fold_metadata(cell):
    "Set the metadata that collapses a folded or hidden `cell`, and a solution's output."
    cell["metadata"].pop("jupyter", None)
    if FOLD_DIRECTIVES & get_directives(cell):
        cell["metadata"]["jupyter"] = {"source_hidden": True}
        if SOLUTION_DIRECTIVE in get_directives(cell):
            cell["metadata"]["jupyter"]["outputs_hidden"] = True
        # JupyterLab shows the first line of a folded cell, so the summary goes there.
        lines = cell["source"].split("\n")
        lines.sort(key=lambda line: not line.startswith("#| code-summary:"))
        cell["source"] = "\n".join(lines)


def insert_attempt_cells(cells):
    "Yield `cells`, with an empty code cell between each question and its solution."
    for previous, cell in zip([None, *cells], cells):
        if (
            SOLUTION_DIRECTIVE in get_directives(cell)
            and previous
            and previous["cell_type"] == "markdown"
        ):
            yield {
                "cell_type": "code",
                "execution_count": None,
                "id": sha256(cell["id"].encode()).hexdigest()[:8],
                "metadata": {},
                "outputs": [],
                "source": "",
            }
        yield cell


def generate_anchors(path):
    "Yield JupyterLab's anchor for each heading: its text, with hyphens for spaces."
    for cell in read_notebook(path)["cells"]:
        if cell["cell_type"] == "markdown":
            for heading in re.findall(r"^#+ (.+)", cell["source"], re.MULTILINE):
                yield heading.strip().replace("`", "").replace(" ", "-")


def rewrite_links(cell, path):
    def normalize_anchor(text):
        return re.sub(r"\W", "", text).lower()

    def rewrite_link(link):
        page, fragment = link[1] or "", link[2]
        target = path.parent / (page or path.name)
        # A broken link is left for the website's link check to report.
        anchors = generate_anchors(target) if target.exists() else []
        anchor = next(
            (a for a in anchors if normalize_anchor(a) == normalize_anchor(fragment)),
            fragment,
        )
        if not SAFE_ANCHOR.fullmatch(anchor):
            sys.exit(
                f"{path}: JupyterLab cannot link to {anchor!r}. Simplify that heading."
            )
        return f"{page}#{anchor}"

    if cell["cell_type"] == "markdown":
        cell["source"] = LINK_TO_HEADING.sub(rewrite_link, cell["source"])


def tidy_notebook(path):
    notebook = read_notebook(path)
    for cell in notebook["cells"]:
        set_fold_metadata(cell)
        rewrite_links(cell, path)
    notebook["cells"] = list(insert_attempt_cells(notebook["cells"]))
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    path.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    # Unlike pathlib, glob skips hidden directories such as .ipynb_checkpoints.
    for path in sys.argv[1:] or glob("nbs/**/*.ipynb", recursive=True):
        tidy_notebook(Path(path))
