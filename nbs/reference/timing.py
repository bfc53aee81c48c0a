"""What the benchmark pages share."""

import os
import platform
import time
import tracemalloc

import numpy as np
import pandas as pd
import statsmodels
from threadpoolctl import threadpool_info

import phd_nb as pn

LONG_RUN_SECONDS = 1  # seconds: a run this long is steady enough not to be repeated


def measure_seconds(work, prepare=None, budget=1.0):
    """The best time of as many runs as fit in the budget, and of two unless they are long.

    A fit remembers work that its results share, so `prepare` makes a fresh one for each
    run. It is not timed, and `work` is given what it returns.
    """
    times, start = [], time.perf_counter()
    while (
        not times
        or time.perf_counter() - start < budget
        or (len(times) < 2 and times[0] < LONG_RUN_SECONDS)
    ):
        given = () if prepare is None else (prepare(),)
        before = time.perf_counter()
        work(*given)
        times.append(time.perf_counter() - before)
    return min(times)


def measure_interleaved(calls, rounds=3):
    "Each call's best time, over rounds in which all take a turn."
    times = (
        {name: measure_seconds(call, budget=0.1) for name, call in calls.items()}
        for _ in range(rounds)
    )
    return pd.DataFrame(times).min().to_dict()


def measure_peak_megabytes(work, *given):
    "The most memory that `work` has allocated at once."
    tracemalloc.start()
    work(*given)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def simulate_data(n, p, model="saddle", **options):
    "Simulated predictors and a response."
    return pn.simulate(model, n, p, rng=0, **options)[:2]


def make_influence_function(name):
    "A function that computes one measure of influence for every row of a fit."
    return lambda fit: np.asarray(getattr(pn.influence(fit, progress=False), name))


def format_significant(table):
    "Three significant figures, and a blank where nothing was measured."
    return table.map(lambda value: "" if np.isnan(value) else f"{float(f'{value:.3g}'):,g}")


def format_records(rows, *index):
    "Dictionaries as a table."
    return format_significant(pd.DataFrame(rows).set_index(list(index)))


def describe_machine():
    "Print what the times depend on."
    pd.set_option("display.width", 200, "display.max_columns", 20, "display.max_rows", 99)
    blas = next(each for each in threadpool_info() if each["user_api"] == "blas")
    print(
        f"{platform.machine()}, {os.cpu_count()} cores; {blas['internal_api']} with "
        f"{blas.get('architecture')} kernels and {blas['num_threads']} threads\n"
        f"Python {platform.python_version()}, NumPy {np.__version__}, "
        f"statsmodels {statsmodels.__version__}"
    )
