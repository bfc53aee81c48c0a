"""Fully simulated tables, each with one feature that a default fit can mishandle.

Each `make_` function returns a DataFrame with the response in `y`. Where a suite needs
it, the conditional mean of y is in `true_mean`, which is never given to a model.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

# Each entry has the true form, and y as a function of a predictor x and a generator.
FORM_RESPONSES = {
    "normal_noise": ("nothing", lambda x, rng: rng.normal(size=len(x))),
    "heteroscedastic_noise": ("nothing", lambda x, rng: rng.normal(0, np.exp(x / 2))),
    "t3_noise": ("nothing", lambda x, rng: rng.standard_t(3, len(x))),
    # The slope is five standard errors at any sample size.
    "weak_line": ("line", lambda x, rng: rng.normal(5 * x / np.sqrt(len(x)))),
    "line_with_t3_noise": ("line", lambda x, rng: x + rng.standard_t(3, len(x))),
}
# Each entry has the mean as a function of two predictors, and a sampler of y given it.
INTERVAL_RESPONSES = {
    "line": (lambda a, b: a + 0.3 * b, lambda mean, rng: rng.normal(mean)),
    "additive": (
        lambda a, b: np.sin(1.5 * a) + b**2 / 2,
        lambda mean, rng: rng.normal(mean),
    ),
    "index": (lambda a, b: 3 * np.tanh(a + b), lambda mean, rng: rng.normal(mean)),
    "skewed": (
        lambda a, b: a + b,
        lambda mean, rng: mean + rng.exponential(size=len(mean)) - 1,
    ),
    "heteroscedastic": (
        lambda a, b: 0.8 * a + 0.6 * b,
        lambda mean, rng: rng.normal(mean, np.exp(mean / 2)),
    ),
    "poisson": (
        lambda a, b: np.exp(1 + np.cos(a) - b / 2),
        lambda mean, rng: rng.poisson(mean),
    ),
}


def draw_predictors(rng, row_count, column_count):
    return pd.DataFrame(rng.normal(size=(row_count, column_count))).add_prefix("x")


def make_confounded(rng, row_count=300, confounder_count=8):
    "`exposure` has no effect, but is correlated with many weak causes."
    X = draw_predictors(rng, row_count, confounder_count)
    total = X.sum(axis=1)
    exposure = 0.35 * total + 0.4 * rng.normal(size=row_count)
    return X.assign(exposure=exposure, y=0.15 * total + rng.normal(size=row_count))


def make_many_weak_predictors(rng, row_count=500, column_count=60):
    "Every predictor has a slope of 0.1."
    X = draw_predictors(rng, row_count, column_count)
    mean = 0.1 * X.sum(axis=1)
    return X.assign(y=mean + rng.normal(size=row_count), true_mean=mean)


def make_zero_inflated(rng, row_count=1000, nonzero_probability=0.03):
    "Most responses are zero and the others are gamma. No row is an outlier."
    X = draw_predictors(rng, row_count, 5)
    is_nonzero = rng.random(row_count) < nonzero_probability
    scale = np.exp(0.6 * X.x0 + 0.4 * X.x1)
    y = scale * is_nonzero * rng.gamma(2, 50, row_count)
    return X.assign(y=y, true_mean=100 * nonzero_probability * scale)


def make_skewed_positive(rng, row_count=1000, shape=0.5):
    "A gamma response with a log link. No row is an outlier."
    X = draw_predictors(rng, row_count, 5)
    mean = np.exp(0.6 * X.x0 + 0.4 * X.x1)
    return X.assign(y=mean * rng.gamma(shape, 1 / shape, row_count), true_mean=mean)


def make_near_duplicates(rng, distinct_count=60, copy_count=5, jitter=0.01):
    "y is noise, and each row has jittered copies."
    values = np.repeat(rng.normal(size=(distinct_count, 6)), copy_count, axis=0)
    values = rng.permutation(values + jitter * rng.normal(size=values.shape))
    return pd.DataFrame(values[:, 1:]).add_prefix("x").assign(y=values[:, 0])


def make_random_walks(rng, row_count=25):
    "y and three predictors are independent random walks."
    return draw_predictors(rng, row_count, 3).assign(y=rng.normal(size=row_count)).cumsum()


def make_polynomial(rng, row_count=500):
    "The mean is quadratic in x and linear in z."
    x, z = rng.uniform(0, 10, row_count), rng.normal(size=row_count)
    mean = (x - 5) ** 2 / 5 + z
    return pd.DataFrame(dict(x=x, z=z, y=mean + rng.normal(size=row_count), true_mean=mean))


def make_curve_by_factor(rng, row_count=900):
    "Each level of g has its own curve in x."
    x, g = rng.random(row_count), rng.choice(["a", "b"], row_count)
    mean = np.where(g == "a", 2 * np.sin(np.pi * x), np.exp(2 * x) - 3)
    y = mean + 0.3 * rng.normal(size=row_count)
    return pd.DataFrame(dict(x=x, g=g, y=y, true_mean=mean))


def make_sharp_peaks(rng, row_count=100_000):
    "The mean has three narrow peaks in `hour`, which a small spline basis cannot follow."
    hour, z = rng.integers(24, size=row_count).astype(float), rng.normal(size=row_count)
    peaks = [(5, 8, 1.5), (6, 17.5, 2), (2, 12.5, 3)]
    mean = z + sum(
        height * np.exp(-((hour - centre) ** 2) / width) for height, centre, width in peaks
    )
    y = mean + 0.5 * rng.normal(size=row_count)
    return pd.DataFrame(dict(hour=hour, z=z, y=y, true_mean=mean))


def make_unequal_trials(rng, row_count=600):
    "y is a proportion of either 3 or 200 trials."
    x, trials = rng.normal(size=row_count), rng.choice([3, 200], row_count)
    y = rng.binomial(trials, expit(0.8 * x - 0.5)) / trials
    return pd.DataFrame(dict(x=x, trials=trials, y=y))


def make_exposure_only(rng, row_count=800):
    "Counts depend on the offset `log_exposure`, and on no predictor."
    log_exposure = rng.uniform(0, 6, row_count)
    X = draw_predictors(rng, row_count, 2)
    return X.assign(log_exposure=log_exposure, y=rng.poisson(np.exp(log_exposure - 1)))


def make_exact_line_with_outlier(row_count=30, outlier_row=10):
    "y is exactly linear in x, except in `outlier_row`."
    x = np.arange(1.0, row_count + 1)
    return pd.DataFrame(dict(x=x, y=np.where(x == outlier_row + 1, 900, 2 * x + 1.5)))


def make_remote_predictor(rng, row_count=300):
    "The mean is sin(6x) on [0, 1], and the first x is replaced by 1e6."
    x = rng.random(row_count)
    mean = np.sin(6 * x)
    y = mean + 0.2 * rng.normal(size=row_count)
    return pd.DataFrame(dict(x=np.append(1e6, x[1:]), y=y, true_mean=mean))
