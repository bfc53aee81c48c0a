"""A reference implementation of pHd from its definition, independent of the package."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def compute_ols_slope(X, y):
    return np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]


def compute_working_response(X, y, method):
    trend = (X - X.mean(axis=0)) @ compute_ols_slope(X, y) if method == "r" else 0
    return y - y.mean() - trend


def compute_average_hessian(X, f):
    u = (X - X.mean(axis=0)) @ np.linalg.inv(np.atleast_2d(np.cov(X.T)))
    return u.T * f @ u / len(f)


def compute_hessian_directions(X, f, K, scale="z"):
    d, W = X - X.mean(axis=0), np.eye(X.shape[1])
    if scale == "z":
        W = np.linalg.inv(np.linalg.qr(d, mode="r"))
    values, vectors = np.linalg.eigh(compute_average_hessian(d @ W, f))
    directions = W @ vectors[:, np.argsort(-np.abs(values))[:K]]
    return directions / np.linalg.norm(directions, axis=0)


def fit_reference_phd(X, y, K, method="r", scale="z"):
    return compute_hessian_directions(X, compute_working_response(X, y, method), K, scale)


def compute_matched_sines(reference, basis):
    reference, basis = (B / np.linalg.norm(B, axis=0) for B in (reference, basis))
    basis = basis[:, linear_sum_assignment(np.abs(reference.T @ basis), maximize=True)[1]]
    span = np.linalg.qr(reference)[0]
    return np.linalg.norm(basis - span @ (span.T @ basis), axis=0)
