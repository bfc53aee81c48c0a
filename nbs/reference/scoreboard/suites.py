"""The suites: for each, a generator of cases and a function that scores one case.

A generator takes `first_seed` and yields (name, case). A scoring function returns a dict
of measures, and omits those that do not apply to its case.
"""

from collections.abc import Callable
from functools import partial
from inspect import signature
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold

import phd_nb as pn

from . import designs, plasmode, synthetic, tables
from .designs import compute_subspace_error, enumerate_grid

ANALYZE_DEFAULTS = {
    name: parameter.default
    for name, parameter in signature(pn.analyze).parameters.items()
    if name in ("curves", "robust", "select", "interactions")
}
PLASMODE_TABLE_COUNT = 150
MIN_R_SQUARED = -0.2  # a floor, so that no one table dominates a mean
DINOSAURS = ("Dipliodocus", "Triceratops", "Brachiosaurus")  # as spelled in MASS


class Suite(NamedTuple):
    generate_cases: Callable
    score_case: Callable


def build_formula(table):
    return "y ~ " + " + ".join(table.columns.drop(["y", "true_mean"], errors="ignore"))


def fit_default_model(table, formula=None):
    "Return the model that `analyze` fits to independent rows, without its diagnostics."
    return pn.index_model(formula or build_formula(table), data=table, **ANALYZE_DEFAULTS)


def analyze_table(table):
    return pn.analyze(build_formula(table), data=table, progress=False)


def classify_form(model):
    "Return 'curve' for an additive or single-index model, and otherwise `model.form`."
    is_curve = model.form in ("curves", "index") and model.n_directions == 1
    return "curve" if is_curve else model.form


def detect_dependence(analysis):
    return analysis.dependence.kind not in ("independent", "sorted", "harmless")


def compute_coverage(values, low, high):
    values, low, high = map(np.asarray, (values, low, high))
    return np.mean((low <= values) & (values <= high))


def compute_relative_error(estimate, truth):
    "Return the mean squared error of `estimate` over the variance of `truth`."
    return 1 - r2_score(truth, estimate)


def score_mean(model, test):
    "Return the error of the predicted mean of `test`, and the coverage of its interval."
    interval = model.predict_interval(test)
    return {
        "mean_error": compute_relative_error(interval["mean"], test["true_mean"]),
        "mean_coverage": compute_coverage(
            test["true_mean"], interval["mean_low"], interval["mean_high"]
        ),
    }


# Real responses


def generate_mixed_tables(first_seed):
    for entry in tables.MIXED_TABLES:
        yield entry[0], tables.load_mixed_table(*entry, first_seed)


def score_mixed_table(table):
    folds, predicted = np.arange(len(table)) % 5, np.empty(len(table))
    for fold in range(5):
        model = fit_default_model(table[folds != fold])
        predicted[folds == fold] = model.predict(table[folds == fold])
    return {"r_squared": r2_score(table["y"], predicted)}


def generate_plasmode(first_seed):
    cases = plasmode.generate_cases("held-out" if first_seed else "development", first_seed)
    return ((case.name, case) for case in islice(cases, PLASMODE_TABLE_COUNT))


def score_plasmode(case):
    "R² is out of sample: its baseline predicts the mean of the training rows."
    model = fit_default_model(case.train)
    model_error = np.mean(
        (case.test["y"].to_numpy() - model.predict(case.test).to_numpy()) ** 2
    )
    baseline_error = np.mean((case.test["y"] - case.train["y"].mean()) ** 2)
    # If the model reports no coefficient for the treatment, the interval does not cover.
    effect = model.coefficients.reindex(["treated[T.yes]"]).iloc[0]
    return {
        "r_squared": max(1 - model_error / baseline_error, MIN_R_SQUARED),
        "effect_coverage": effect["low"] <= case.effect <= effect["high"],
        "inactive_needed": model.selection.loc["inactive", "needed"],
        "any_row_excluded": len(model.set_aside) > 0,
    }


def generate_real_responses(first_seed):
    for entry in tables.REAL_RESPONSES:
        yield f"{entry[0]}/{entry[1]}", (*tables.load_real_response(*entry), first_seed + 1)


def score_real_response(case):
    X, y, fold_seed = case
    intervals = []
    for train, test in KFold(5, shuffle=True, random_state=fold_seed).split(X):
        model = pn.index_model(X.iloc[train], y.iloc[train], curves="auto")
        intervals.append(model.predict_interval(X.iloc[test]))
    interval = pd.concat(intervals).loc[y.index]
    return {
        "r_squared": r2_score(y, interval["mean"]),
        "prediction_coverage": compute_coverage(y, interval["low"], interval["high"]),
    }


# Simulated responses on real predictors


def score_directions(design, X, **options):
    "Return the model with K chosen, and measures whose error is that with K given."
    K, model = design.U.shape[1], pn.index_model(X, design.y, **options)
    is_correct = model.n_directions == K
    given = model if is_correct else pn.index_model(X, design.y, n_directions=K, **options)
    clean_X = design.X if design.clean_X is None else design.clean_X
    error = compute_subspace_error(clean_X, given.directions, design.U)
    return model, {"error": error, "correct_k": is_correct}


def score_dense(design):
    return score_directions(design, design.X)[1]


def score_contaminated(design):
    model, direction_measures = score_directions(design, design.X, robust=True)
    rows = np.arange(len(design.y))
    is_excluded, is_outlier = (
        np.isin(rows, model.set_aside),
        np.isin(rows, design.outlier_rows),
    )
    measures = {
        f"error_{design.variant}": direction_measures["error"],
        "valid_rows_excluded": is_excluded[~is_outlier].mean(),
    }
    if is_outlier.any():
        measures |= direction_measures | {
            "outliers_excluded": is_excluded[is_outlier].mean()
        }
    return measures


def score_selection(design):
    model = pn.index_model(pd.DataFrame(design.X), design.y, select=True)
    selected, active = set(model.selected), set(design.active_columns)
    return {
        "error": compute_subspace_error(design.X, model.directions, design.U),
        "correct_k": model.n_directions == design.U.shape[1],
        "active_selected": len(selected & active) / len(active),
        "inactive_selected_count": len(selected - active),
        "inactive_needed": model.selection["needed"].drop(list(active)).any(),
    }


def score_grouped(design):
    model = pn.index_model(design.X, design.y, groups=design.groups)
    return {"correct_form": classify_form(model) == design.variant}


def score_unlabelled_groups(design):
    analysis = pn.analyze(design.X, design.y, progress=False)
    return {
        "correct_form": classify_form(analysis.model) == design.variant,
        "dependence_detected": detect_dependence(analysis),
    }


def score_discrete(design):
    X = pd.DataFrame(design.X).add_prefix("x").assign(dummy=design.dummy)
    model, measures = score_directions(design, X, adjust="dummy")
    dummy = model.coefficients.loc["dummy"]
    return measures | {
        "correct_family": model.family == design.variant,
        "dummy_bias": dummy["coefficient"] - designs.DUMMY_COEFFICIENT,
    }


def score_scale_model(design):
    scale_model = pn.index_model(design.X, design.y, select=True).spread
    if scale_model is None:
        return {"detected": False}
    error = compute_subspace_error(design.X, scale_model.directions, design.U)
    return {"detected": True, "error": error}


def score_jackknife(design):
    "Score the intervals of all loadings if K is 1, and otherwise of the inactive ones."
    X, K = pd.DataFrame(design.X), design.U.shape[1]
    model = pn.index_model(X, design.y, n_directions=K)
    intervals = pn.jackknife(model, progress=False).intervals(standardised=True)
    if K == 1:
        truth = np.linalg.lstsq(designs.standardise_columns(design.X), design.U[:, 0])[0]
        truth *= np.sign(model.scores["index1"] @ design.U[:, 0]) / np.linalg.norm(truth)
    else:
        intervals, truth = intervals.drop(list(design.active_columns), level=1), 0
    return {"coverage": compute_coverage(truth, intervals["low"], intervals["high"])}


def score_additive(table):
    analysis = analyze_table(table)
    return {
        "false_interaction": analysis.interaction is not None,
        "false_index_form": analysis.model.form == "index",
        "false_dependence": detect_dependence(analysis),
    }


# Simulated predictors and responses


def generate_forms(first_seed):
    grid = enumerate_grid(first_seed, synthetic.FORM_RESPONSES, (100, 300, 1000), range(20))
    for name, rng, variant, row_count, _ in grid:
        X = rng.normal(size=(row_count, 5))
        yield name, (variant, X, synthetic.FORM_RESPONSES[variant][1](X[:, 0], rng))


def score_form(case):
    variant, X, y = case
    is_correct = pn.index_model(X, y).form == synthetic.FORM_RESPONSES[variant][0]
    return {f"correct_on_{variant}": is_correct}


def generate_intervals(first_seed):
    grid = enumerate_grid(first_seed, synthetic.INTERVAL_RESPONSES, (150, 400), range(6))
    for name, rng, variant, row_count, _ in grid:
        compute_mean, draw_response = synthetic.INTERVAL_RESPONSES[variant]
        table = synthetic.draw_predictors(rng, row_count + 500, 3)
        mean = compute_mean(table.x0, table.x1)
        table = table.assign(y=draw_response(mean, rng), true_mean=mean)
        yield name, (variant, table[:row_count], table[row_count:])


def score_intervals(case):
    variant, train, test = case
    compute_mean = synthetic.INTERVAL_RESPONSES[variant][0]
    model = pn.index_model(build_formula(train), data=train, curves="auto")
    interval, band_coverages = model.predict_interval(test), []
    for predictor, band in model.effects().groupby("predictor"):
        # With independent predictors, the accumulated local effect is partial dependence.
        grid = {name: train[name].to_numpy()[None] for name in ("x0", "x1", "x2")}
        grid[predictor] = band[["value"]].to_numpy()
        truth = compute_mean(grid["x0"], grid["x1"]).mean(axis=1)
        band_coverages.append(compute_coverage(truth, band["low"], band["high"]))
    return {
        "prediction_coverage": compute_coverage(
            test["y"], interval["low"], interval["high"]
        ),
        "mean_coverage": compute_coverage(
            test["true_mean"], interval["mean_low"], interval["mean_high"]
        ),
        "band_coverage": np.mean(band_coverages),
    }


def build_synthetic_suite(make_table, sizes, score_tables, repeat_count=7, **options):
    "Return a suite whose cases are a training and a test table from `make_table`."

    def generate_cases(first_seed):
        for name, rng, size, _ in enumerate_grid(first_seed, sizes, range(repeat_count)):
            yield name, [make_table(rng, size, **options) for _ in range(2)]

    return Suite(generate_cases, score_tables)


def score_confounded(case):
    return {
        "exposure_needed": fit_default_model(case[0]).selection.loc["exposure", "needed"]
    }


def score_weak_predictors(case):
    train, test = case
    return {"r_squared": r2_score(test["y"], fit_default_model(train).predict(test))}


def score_nonnegative(case):
    train, test = case
    excluded_rows = pn.index_model(build_formula(train), data=train, robust=True).set_aside
    is_excluded, model = train.index.isin(excluded_rows), fit_default_model(train)
    measures = score_mean(model, test) | {
        "negative_means": np.mean(model.predict(test) < 0),
        "valid_rows_excluded": is_excluded.mean(),
    }
    if (train["y"] == 0).any():
        measures["nonzero_rows_excluded"] = is_excluded[train["y"] > 0].mean()
    return measures


def score_near_duplicates(case):
    model = analyze_table(case[0]).model
    return {"correct_form": model.form == "nothing", "reported_r_squared": model.r_squared}


def score_random_walks(case):
    analysis = analyze_table(case[0])
    return {
        "false_driver": analysis.predictors["needed"].any(),
        "dependence_detected": detect_dependence(analysis),
    }


def score_polynomial(case):
    train, test = case
    model = fit_default_model(train, "y ~ x + I(x**2) + z")
    effect = model.effects().query("predictor == 'x'")
    truth = (effect["value"] - 5) ** 2 / 5 + train["z"].mean()
    return score_mean(model, test) | {
        "effect_error": compute_relative_error(effect["mean"], truth)
    }


def score_curve_by_factor(case):
    train, test = case
    return score_mean(fit_default_model(train, "y ~ x * g"), test)


def score_sharp_peaks(case):
    train, test = case
    return score_mean(pn.index_model("y ~ hour + z", data=train, curves=True), test[:1000])


def score_remote_predictor(case):
    train, test = case
    return score_mean(pn.index_model("y ~ x", data=train), test[1:])


def score_unequal_trials(case):
    train, test = case
    model = pn.index_model("y ~ x", data=train, weights="trials", family="binomial")
    interval = model.predict_interval(test)
    is_covered = test["y"].between(interval["low"], interval["high"])
    return (
        is_covered.groupby(test["trials"])
        .mean()
        .add_prefix("coverage_of_")
        .add_suffix("_trials")
        .to_dict()
    )


def score_exposure_only(case):
    model = pn.index_model("y ~ x0 + x1", data=case[0], offset="log_exposure")
    return {
        "correct_form": model.form == "nothing",
        "r_squared_minus_ols": model.r_squared - model.ols_r_squared,
    }


def generate_exact_lines(first_seed):
    yield "default", (synthetic.make_exact_line_with_outlier(), [10])
    for name, rng, row_count, _ in enumerate_grid(first_seed, (15, 30, 60, 120), range(5)):
        outlier_row = rng.integers(row_count)
        yield (
            name,
            (synthetic.make_exact_line_with_outlier(row_count, outlier_row), [outlier_row]),
        )


def generate_animals(first_seed):
    animals = tables.load_table("MASS/Animals")
    table = pd.DataFrame({"x": np.log(animals["body"]), "y": np.log(animals["brain"])})
    yield "MASS/Animals", (table, np.flatnonzero(animals["rownames"].isin(DINOSAURS)))


def score_known_outliers(case):
    table, outlier_rows = case
    excluded_rows = pn.index_model("y ~ x", data=table, robust=True).set_aside
    is_excluded, is_outlier = (
        table.index.isin(excluded_rows),
        table.index.isin(outlier_rows),
    )
    return {
        "outliers_excluded": is_excluded[is_outlier].mean(),
        "valid_rows_excluded": is_excluded[~is_outlier].mean(),
    }


SUITES = {
    "mixed_tables": Suite(generate_mixed_tables, score_mixed_table),
    "plasmode": Suite(generate_plasmode, score_plasmode),
    "real_responses": Suite(generate_real_responses, score_real_response),
    "real_designs": Suite(designs.generate_dense, score_dense),
    "contaminated": Suite(designs.generate_contaminated, score_contaminated),
    "sparse": Suite(designs.generate_sparse, score_selection),
    "wide": Suite(designs.generate_wide, score_selection),
    "grouped": Suite(designs.generate_grouped, score_grouped),
    "grouped_unlabelled": Suite(designs.generate_grouped, score_unlabelled_groups),
    "binomial": Suite(
        partial(designs.generate_discrete, family="binomial"), score_discrete
    ),
    "poisson": Suite(partial(designs.generate_discrete, family="poisson"), score_discrete),
    "spread": Suite(designs.generate_heteroscedastic, score_scale_model),
    "jackknife": Suite(designs.generate_inactive, score_jackknife),
    "additive": Suite(designs.generate_additive, score_additive),
    "forms": Suite(generate_forms, score_form),
    "intervals": Suite(generate_intervals, score_intervals),
    "exact_line": Suite(generate_exact_lines, score_known_outliers),
    "animals": Suite(generate_animals, score_known_outliers),
    "skewed_positive": build_synthetic_suite(
        synthetic.make_skewed_positive, (300, 1000, 2000), score_nonnegative
    ),
    "zero_inflated_3": build_synthetic_suite(
        synthetic.make_zero_inflated, (500, 1000, 2000), score_nonnegative
    ),
    "zero_inflated_10": build_synthetic_suite(
        synthetic.make_zero_inflated,
        (500, 1000, 2000),
        score_nonnegative,
        nonzero_probability=0.1,
    ),
    "random_walks": build_synthetic_suite(
        synthetic.make_random_walks, (25,), score_random_walks, repeat_count=60
    ),
    "near_duplicates": build_synthetic_suite(
        synthetic.make_near_duplicates, (30, 45, 60), score_near_duplicates
    ),
    "confounded": build_synthetic_suite(
        synthetic.make_confounded, (150, 300, 600), score_confounded
    ),
    "weak_predictors": build_synthetic_suite(
        synthetic.make_many_weak_predictors, (300, 500, 800), score_weak_predictors
    ),
    "polynomial": build_synthetic_suite(
        synthetic.make_polynomial, (150, 500, 1000), score_polynomial
    ),
    "curve_by_factor": build_synthetic_suite(
        synthetic.make_curve_by_factor, (200, 900, 1500), score_curve_by_factor
    ),
    "sharp_peaks": build_synthetic_suite(
        synthetic.make_sharp_peaks, (1000, 10_000, 100_000), score_sharp_peaks
    ),
    "remote_predictor": build_synthetic_suite(
        synthetic.make_remote_predictor, (100, 300, 1000), score_remote_predictor
    ),
    "unequal_trials": build_synthetic_suite(
        synthetic.make_unequal_trials, (200, 600, 1500), score_unequal_trials
    ),
    "exposure_only": build_synthetic_suite(
        synthetic.make_exposure_only, (200, 800, 2000), score_exposure_only
    ),
}
