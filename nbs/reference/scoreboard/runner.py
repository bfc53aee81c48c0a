"""Run a suite, and summarise, store and compare results."""

import time
import traceback
import warnings
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import phd_nb as pn

from .suites import SUITES

RESULTS_DIRECTORY = Path(__file__).parent / "results"
BASELINE_LABEL = "0.3.0"
HELD_OUT_FIRST_SEED = 100_000
INDEX_COLUMNS = ["suite", "measure"]
TARGETS = {
    ("mixed_tables", "r_squared"): "≥ 0.68",
    ("plasmode", "r_squared"): "≥ 0.52",
    ("real_designs", "error"): "≤ 0.010",
    ("real_designs", "correct_k"): "≥ 0.97",
    ("contaminated", "error"): "≤ 0.027",
    ("sparse", "error"): "≤ 0.015",
    ("wide", "error"): "≤ 0.025",
    ("grouped", "correct_form"): "≥ 0.95",
    ("grouped_unlabelled", "correct_form"): "≥ 0.85",
    ("additive", "false_interaction"): "≤ 0.05",
    ("random_walks", "false_driver"): "≤ 0.15",
    ("skewed_positive", "valid_rows_excluded"): "≤ 0.01",
    ("zero_inflated_3", "valid_rows_excluded"): "≤ 0.01",
    ("zero_inflated_10", "valid_rows_excluded"): "≤ 0.01",
    ("exact_line", "outliers_excluded"): "1",
    ("animals", "outliers_excluded"): "1",
}


def run_case(suite_name, named_case):
    "Return a record of one case. An exception or a non-finite measure is a failure."
    case_name, case = named_case
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=pn.PHDWarning),
    ):
        start_time = time.process_time()
        try:
            measures = {
                name: float(value)
                for name, value in SUITES[suite_name].score_case(case).items()
            }
            if not np.isfinite(list(measures.values())).all():
                raise ValueError(f"measures must be finite, but are {measures}")
            traceback_text = ""
        except Exception:
            measures, traceback_text = {}, traceback.format_exc()
        cpu_seconds = time.process_time() - start_time
    record = {"suite": suite_name, "case": case_name, "cpu_seconds": cpu_seconds}
    return record | {"traceback": traceback_text} | measures


def run_suite(suite_name, sample_size=None, held_out=False, map_function=map):
    "Return a row for each of the first `sample_size` cases, with a column for each measure."
    cases = SUITES[suite_name].generate_cases(HELD_OUT_FIRST_SEED if held_out else 0)
    return pd.DataFrame(
        map_function(partial(run_case, suite_name), islice(cases, sample_size))
    )


def summarise_cases(cases):
    """Return the mean of each measure in the result of `run_suite`, then `failure_count`.

    `case_count` counts the cases that gave the measure. `cpu_seconds` is for the suite.
    """
    measures = cases.drop(columns=["suite", "case", "cpu_seconds", "traceback"])
    summary = pd.DataFrame(
        {"value": measures.mean(), "case_count": measures.count()}
    ).sort_index()
    summary.loc["failure_count"] = (cases["traceback"] != "").sum(), len(cases)
    summary["cpu_seconds"] = round(cases["cpu_seconds"].sum(), 1)
    return pd.concat({cases["suite"].iloc[0]: summary}, names=INDEX_COLUMNS)


def sort_by_suite(table):
    return table.loc[[name for name in SUITES if name in table.index.unique("suite")]]


def store_summary(summary, path):
    "Write `summary` to the CSV file `path`, and keep that file's other suites."
    if path.exists():
        stored = pd.read_csv(path, index_col=INDEX_COLUMNS)
        is_replaced = stored.index.isin(summary.index.unique("suite"), level="suite")
        summary = pd.concat([stored[~is_replaced], summary])
    path.parent.mkdir(parents=True, exist_ok=True)
    sort_by_suite(summary).to_csv(path, float_format="%.5g")


def load_results(directory=RESULTS_DIRECTORY):
    "Return each stored version's values by its label, with the baseline first."
    paths = sorted(
        directory.glob("*.csv"), key=lambda path: (path.stem != BASELINE_LABEL, path.stem)
    )
    return {
        path.stem: pd.read_csv(path, index_col=INDEX_COLUMNS)["value"] for path in paths
    }


def format_comparison(results):
    "Return a table of text with a column for each item of `results`, and the targets."
    table = sort_by_suite(pd.concat(results, axis=1))
    is_failure_count = table.index.isin(["failure_count"], level="measure")
    table = table[~is_failure_count | (table > 0).any(axis=1)]
    table = table.map("{:.4f}".format, na_action="ignore")
    return table.assign(target=table.index.map(TARGETS.get)).fillna("")
