"""Remove the internal pages from the website's search index."""

import json
from pathlib import Path, PurePosixPath

INDEXED_DIRECTORIES = {"", "reference"}
INTERNAL_PAGES = ("init.html", "main.html")

index_path = Path("_docs/search.json")
entries = [
    entry
    for entry in json.loads(index_path.read_text(encoding="utf-8"))
    if PurePosixPath(entry["href"]).parent.name in INDEXED_DIRECTORIES
    and not entry["href"].startswith(INTERNAL_PAGES)
]
index_path.write_text(json.dumps(entries), encoding="utf-8")
