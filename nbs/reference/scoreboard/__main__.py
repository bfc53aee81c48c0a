"""Score the importable phd_nb, and compare it with the stored versions."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd

import phd_nb as pn

from . import runner
from .suites import SUITES


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m scoreboard", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--label", metavar="NAME", help="merge the results into results/NAME.csv"
    )
    mode.add_argument("--sample", metavar="N", type=int, help="run N cases of each suite")
    parser.add_argument(
        "--suites",
        metavar="A,B",
        type=lambda text: text.split(","),
        default=list(SUITES),
        help=f"from: {', '.join(SUITES)}",
    )
    parser.add_argument(
        "--workers", metavar="N", type=int, default=1, help="process count (default 1)"
    )
    parser.add_argument(
        "--held-out",
        action="store_true",
        help="use other seeds and plasmode tables, and results/held_out/",
    )
    parser.add_argument(
        "--cases", metavar="FILE", type=Path, help="write a CSV row for each case"
    )
    options = parser.parse_args()
    if unknown_suites := [name for name in options.suites if name not in SUITES]:
        parser.error(f"--suites has unknown names {unknown_suites}; see --help")
    if options.workers < 1 or (options.sample is not None and options.sample < 1):
        parser.error("--workers and --sample must be at least 1")
    return options


def main():
    options = parse_options()
    directory = runner.RESULTS_DIRECTORY / ("held_out" if options.held_out else "")
    stored_results, case_tables, summaries = runner.load_results(directory), [], []
    print(f"Scoring {Path(pn.__file__).parent}", file=sys.stderr)
    with ProcessPoolExecutor(options.workers) as pool:
        for name in dict.fromkeys(options.suites):
            cases = runner.run_suite(name, options.sample, options.held_out, pool.map)
            failures = cases[cases["traceback"] != ""]
            for failure in failures.itertuples():
                print(f"FAILED {name} {failure.case}\n{failure.traceback}", file=sys.stderr)
            cpu_seconds = cases["cpu_seconds"].sum()
            print(
                f"{name}: {len(cases)} cases, {len(failures)} failed, {cpu_seconds:.1f} CPU s",
                file=sys.stderr,
            )
            case_tables.append(cases)
            summaries.append(runner.summarise_cases(cases))
            # Write after each suite, so that an interrupted run keeps its results.
            if options.label:
                runner.store_summary(summaries[-1], directory / f"{options.label}.csv")
            if options.cases:
                pd.concat(case_tables).to_csv(options.cases, index=False)
    values = pd.concat(summaries)["value"]
    table = runner.format_comparison(stored_results | {"this run": values})
    print(table[table.index.isin(options.suites, level="suite")].to_string())
    return int(values.xs("failure_count", level="measure").any())


if __name__ == "__main__":
    sys.exit(main())
