"""Run notebooks as tests, and report their run times.

By default each notebook runs under nbdev, with its own copy of the code that it exports.
With --exported those cells are replaced by the module that they produce. That tests the
package as installed, lets coverage measure it, and needs only the book extra.
"""

import argparse
import json
import os
import re
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from functools import partial
from importlib import import_module
from io import StringIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SKIPPED_DIRECTIVE = re.compile(
    r"^#\| (exports?|slow|benchmark|eval: false)\b", re.MULTILINE
)
MODULE_DIRECTIVE = re.compile(r"#\| default_exp (\S+)")
SUMMARY_LENGTH = 15  # the number of slowest notebooks in the summary


def run_with_nbdev(notebook, flags):
    from nbdev.test import test_nb

    skip_flags = ["slow", "benchmark"]
    return test_nb(notebook, skip_flags, flags, basepath=ROOT, cell_timeout=None)[0]


def run_exported(notebook):
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    sys.path.insert(0, str(notebook.parent))  # as in Jupyter
    namespace = {}
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] != "code" or SKIPPED_DIRECTIVE.search(source):
            continue
        try:
            if match := MODULE_DIRECTIVE.match(source):
                module = import_module(f"phd_nb.{match[1]}".removesuffix(".__init__"))
                namespace |= {k: v for k, v in vars(module).items() if k[:2] != "__"}
            namespace["__name__"] = "notebook"
            with chdir(notebook.parent), redirect_stdout(StringIO()):
                exec(compile(source, f"{notebook}, cell {cell['id']}", "exec"), namespace)
        except BaseException:  # pytest's failures are not Exceptions
            traceback.print_exc()
            return False
        finally:
            plt.close("all")
    return True


def run_timed(run_notebook, notebook):
    "Return whether `notebook` passed, its wall time and its CPU time, in seconds."
    wall_start, cpu_start = time.perf_counter(), time.process_time()
    main_module = sys.modules["__main__"]
    passed = run_notebook(notebook)
    # IPython replaces __main__, which the worker needs to unpickle its next task.
    sys.modules["__main__"] = main_module
    return passed, time.perf_counter() - wall_start, time.process_time() - cpu_start


def find_notebooks(paths):
    "Return the notebooks under `paths`, with the slow chapters and tests first."
    notebooks = []
    for path in map(Path.resolve, paths):
        candidates = [path] if path.is_file() else sorted(path.rglob("*.ipynb"))
        if not candidates:
            sys.exit(f"There is no notebook at {path}.")
        notebooks += [
            candidate
            for candidate in candidates
            if ".ipynb_checkpoints" not in candidate.parts
        ]
    return sorted(notebooks, key=lambda path: path.parent.name not in ("nbs", "tests"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "nbs"])
    parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    parser.add_argument("--all-times", action="store_true", help="list every notebook")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--slow", action="store_true", help="run the long simulations too")
    mode.add_argument("--exported", action="store_true", help="test the exported package")
    options = parser.parse_args()

    # The workers use every core, so BLAS and OpenMP threads would oversubscribe them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    flags = ["slow"] if options.slow else []
    run_notebook = (
        run_exported if options.exported else partial(run_with_nbdev, flags=flags)
    )
    notebooks, start_time = find_notebooks(options.paths), time.perf_counter()
    with ProcessPoolExecutor(min(options.workers, len(notebooks))) as pool:
        outcomes = pool.map(partial(run_timed, run_notebook), notebooks)
        results = dict(zip(map(os.path.relpath, notebooks), outcomes))

    print("  clock     CPU  (a worker's first notebook includes the import time)")
    slowest = sorted(results, key=lambda name: -results[name][1])
    for name in slowest if options.all_times else slowest[:SUMMARY_LENGTH]:
        print(f"{results[name][1]:6.1f}s {results[name][2]:6.1f}s  {name}")
    failed_names = [name for name, (passed, *_) in results.items() if not passed]
    for name in failed_names:
        print(f"FAILED {name}")
    elapsed_seconds = time.perf_counter() - start_time
    print(
        f"{len(results) - len(failed_names)} passed, {len(failed_names)} failed in {elapsed_seconds:.0f}s"
    )
    return bool(failed_names)


if __name__ == "__main__":
    sys.exit(main())
