"""Real predictors with a simulated response, so that the true indexes are known.

Each `generate_` function yields (name, Design) pairs, and adds `first_seed` to its seeds.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from .tables import load_numeric_table, load_table

TABLES = {  # the source, then the excluded columns
    "boston": ("MASS/Boston", "medv", "black", "chas"),
    "concrete": ("modeldata/concrete", "compressive_strength"),
    "hitters": ("ISLR/Hitters", "Salary"),
    "quakes": ("datasets/quakes",),
}
LINKS = {  # each argument is one index
    "square": lambda a: (a - 0.3) ** 2,
    "sigmoid": lambda a: np.tanh(1.5 * a),
    "cosine": lambda a: np.cos(2 * a),
    "product": lambda a, b: a * b,
    "trend and bowl": lambda a, b: a + 0.7 * b**2,
    "ratio": lambda a, b: a / (0.5 + (b + 1.5) ** 2),
    "wave": lambda a, b: np.sin(1.5 * a) + np.abs(b),
    "three": lambda a, b, c: a * b + np.tanh(2 * c),
}
CORE_TABLES = ("boston", "concrete", "hitters")
CORE_LINKS = ("square", "sigmoid", "product", "trend and bowl", "wave", "ratio")
PANELS = {  # the source, the group column and the predictors
    "produc": ("plm/Produc", "state", "pcap hwy pc emp unemp"),
    "gasoline": ("plm/Gasoline", "country", "lincomep lrpmg lcarpcap"),
    "cigar": ("plm/Cigar", "state", "price pop cpi ndi pimin"),
    "fatalities": (
        "AER/Fatalities",
        "state",
        "spirits unemp income beertax baptist youngdrivers",
    ),
}
PANEL_MEANS = {
    "nothing": lambda u: 0 * u,
    "line": lambda u: u,
    "curve": lambda u: 1.5 * np.cos(1.5 * u),
}
ADDITIVE_TERMS = (lambda x: x, LINKS["sigmoid"], LINKS["square"], lambda x: np.sin(1.5 * x))
DUMMY_COEFFICIENT = -0.7


class Design(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    U: np.ndarray  # the true indexes, one in each column
    variant: str = ""  # the type of contamination, the true form or the family
    active_columns: tuple = ()  # the predictors in the indexes, if they are sparse
    clean_X: np.ndarray | None = None  # X before contamination
    outlier_rows: tuple = ()
    groups: np.ndarray | None = None
    dummy: np.ndarray | None = None  # a covariate with coefficient DUMMY_COEFFICIENT


def enumerate_grid(first_seed, *axes):
    """Yield a name, a random generator and the values for each point of a grid.

    The seed is the point's index plus `first_seed`. The order is a fixed permutation, so
    that any prefix is a random sample of the grid.
    """
    points = list(product(*axes))
    for index in np.random.default_rng(0).permutation(len(points)):
        name = "/".join(map(str, points[index]))
        yield name, np.random.default_rng(first_seed + index), *points[index]


def load_predictors(name):
    return load_numeric_table(*TABLES[name]).to_numpy()


def count_indexes(link):
    return link.__code__.co_argcount


def standardise_columns(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def compute_indexes(X, B):
    "Return uncorrelated indexes of variance 1 that span the standardised X times B."
    return np.linalg.qr(standardise_columns(np.asarray(X)) @ B)[0] * np.sqrt(len(X))


def compute_subspace_error(X, directions, U):
    "Return one minus the mean squared canonical correlation of X @ directions and U."
    scores = np.linalg.qr((X - X.mean(axis=0)) @ np.asarray(directions))[0]
    return 1 - np.square(scores.T @ U).sum() / U.size


def draw_sparse_indexes(X, K, rng):
    "Return K indexes and their columns: three columns if K is 1, and otherwise two each."
    active_columns = rng.choice(X.shape[1], max(3, 2 * K), replace=False)
    B = np.zeros((X.shape[1], K))
    for k, columns in enumerate(np.array_split(active_columns, K)):
        B[columns, k] = rng.choice([-1, 1], len(columns))
    return compute_indexes(X, B), tuple(sorted(active_columns))


def add_noise(mean, r_squared, rng):
    return mean + mean.std() * np.sqrt(1 / r_squared - 1) * rng.normal(size=len(mean))


def simulate_response(X, link, rng, inactive_columns=()):
    "Return y and its random indexes. `link` explains 85% of the variance of y."
    B = rng.normal(size=(X.shape[1], count_indexes(link)))
    B[list(inactive_columns)] = 0
    U = compute_indexes(X, B)
    mean = link(*U.T)
    return mean + 0.42 * mean.std() * rng.normal(size=len(X)), U


def simulate_sparse_design(X, link, rng):
    U, active_columns = draw_sparse_indexes(X, count_indexes(link), rng)
    return Design(X, add_noise(link(*U.T), 0.7, rng), U, active_columns=active_columns)


def generate_dense(first_seed):
    "Every predictor is in every index."
    for name, rng, table, link, _ in enumerate_grid(first_seed, TABLES, LINKS, range(3)):
        X = load_predictors(table)
        yield name, Design(X, *simulate_response(X, LINKS[link], rng))


def contaminate_rows(X, y, rows, kind, rng):
    "Return copies of X and y with `rows` replaced by outliers of the given `kind`."
    X, y, row_count = X.copy(), y.copy(), len(rows)
    if kind == "response":
        y[rows] += rng.choice([-1, 1], row_count) * rng.uniform(3, 6, row_count) * y.std()
    if kind == "typo":
        X[rows, [rng.choice(np.flatnonzero(row)) for row in X[rows]]] *= 10
    if kind == "cluster":
        direction = rng.normal(size=X.shape[1])
        centre = 4 * direction / np.linalg.norm(direction)
        whitened = centre + 0.3 * rng.normal(size=X[rows].shape)
        X[rows] = X.mean(axis=0) + whitened @ np.linalg.cholesky(np.cov(X.T)).T
        y[rows] = y.mean() + y.std() * (4 + 0.3 * rng.normal(size=row_count))
    return X, y


def generate_contaminated(first_seed):
    "5% of the rows are outliers, unless the variant is 'none'. The variants share seeds."
    kinds = ("response", "cluster", "typo", "none")
    grids = [enumerate_grid(first_seed, CORE_TABLES, CORE_LINKS) for _ in kinds]
    for points in zip(*grids):
        for kind, (name, rng, table, link_name) in zip(kinds, points):
            clean_X, link = load_predictors(table), LINKS[link_name]
            n, p = clean_X.shape
            U = compute_indexes(clean_X, rng.normal(size=(p, count_indexes(link))))
            y = add_noise(link(*U.T), 0.85, rng)
            rows = rng.choice(n, 0 if kind == "none" else round(0.05 * n), replace=False)
            X, y = contaminate_rows(clean_X, y, rows, kind, rng)
            design = Design(X, y, U, kind, clean_X=clean_X, outlier_rows=tuple(rows))
            yield f"{kind}/{name}", design


def generate_sparse(first_seed):
    "Three or four of a table's predictors are active."
    grid = enumerate_grid(first_seed, CORE_TABLES, CORE_LINKS, range(2))
    for name, rng, table, link, _ in grid:
        yield name, simulate_sparse_design(load_predictors(table), LINKS[link], rng)


def generate_wide(first_seed):
    "The same with 400 rows of up to 1,000 columns: row-permuted copies of one table."
    grid = enumerate_grid(first_seed, (60, 120, 1000), ("concrete", "boston"), CORE_LINKS)
    for name, rng, p, table, link in grid:
        block = load_predictors(table)
        blocks = [rng.permutation(block)[:400] for _ in range(p // block.shape[1] + 1)]
        yield name, simulate_sparse_design(np.hstack(blocks)[:, :p], LINKS[link], rng)


def generate_grouped(first_seed):
    "Panels in their own row order, with a random intercept for each group."
    for name, rng, panel, form, _ in enumerate_grid(
        first_seed, PANELS, PANEL_MEANS, range(4)
    ):
        source, group_column, predictors = PANELS[panel]
        table = load_table(source).dropna(subset=predictors.split())
        X, groups = (
            table[predictors.split()].to_numpy(float),
            pd.factorize(table[group_column])[0],
        )
        X = np.where((X > 0).all(axis=0), np.log(np.abs(X) + 1e-300), X)
        U = compute_indexes(X, np.eye(X.shape[1], 1))
        y = PANEL_MEANS[form](U[:, 0]) + rng.normal(size=groups.max() + 1)[groups]
        yield name, Design(X, y + 0.5 * rng.normal(size=len(X)), U, form, groups=groups)


def generate_discrete(first_seed, family, row_count=2000):
    "A 'binomial' or 'poisson' response, and a dummy correlated with an inactive predictor."
    links = {"line": lambda a: a} | {name: LINKS[name] for name in CORE_LINKS}
    for name, rng, table, link in enumerate_grid(first_seed, ("boston", "concrete"), links):
        X = load_predictors(table)
        X = X[rng.integers(len(X), size=row_count)]
        U, active_columns = draw_sparse_indexes(X, count_indexes(links[link]), rng)
        inactive_column = rng.choice(np.setdiff1d(range(X.shape[1]), active_columns))
        latent = standardise_columns(X)[:, inactive_column] + rng.normal(size=row_count)
        dummy, signal = (latent > 0).astype(float), standardise_columns(links[link](*U.T))
        if family == "binomial":
            y = rng.binomial(1, expit(2 * signal + DUMMY_COEFFICIENT * dummy - 1))
        else:
            y = rng.poisson(
                np.exp(3 * np.tanh(signal / 4) + DUMMY_COEFFICIENT * dummy + 0.5)
            )
        yield name, Design(X, y, U, family, active_columns, dummy=dummy)


def generate_heteroscedastic(first_seed):
    "The noise's scale follows U. The mean follows another index, or is constant."
    for name, rng, table, amplitude, _ in enumerate_grid(
        first_seed, CORE_TABLES, (0, 3), range(4)
    ):
        X = load_predictors(table)
        U, _ = draw_sparse_indexes(X, 2, rng)
        noise = np.exp(2 * np.tanh(U[:, 0] / 2.5)) * rng.normal(size=len(X))
        yield name, Design(X, amplitude * np.tanh(U[:, 1]) + noise, U[:, :1])


def generate_inactive(first_seed):
    "Dense indexes, except that a third of the predictors are inactive."
    for name, rng, table, link, _ in enumerate_grid(
        first_seed, TABLES, CORE_LINKS, range(2)
    ):
        X = load_predictors(table)
        inactive_columns, active_columns = np.split(
            rng.permutation(X.shape[1]), [X.shape[1] // 3]
        )
        y, U = simulate_response(X, LINKS[link], rng, inactive_columns)
        yield name, Design(X, y, U, active_columns=tuple(active_columns))


def generate_additive(first_seed):
    "Yield (name, table). The mean adds curves in three of five predictors, and a factor."
    for name, rng, table, r_squared, _ in enumerate_grid(
        first_seed, TABLES, (0.4, 0.6, 0.8), range(5)
    ):
        X = rng.permutation(rng.permutation(load_predictors(table))[:300], axis=1)[:, :5]
        terms = [rng.choice(ADDITIVE_TERMS)(x) for x in standardise_columns(X).T[:3]]
        factor = rng.choice(["a", "b"], len(X))
        y = add_noise(
            sum(map(standardise_columns, terms)) + (factor == "b"), r_squared, rng
        )
        yield name, pd.DataFrame(X).add_prefix("x").assign(g=factor, y=y)
