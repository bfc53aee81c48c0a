"""The examples of release 0.3.0's README and API page. examples_0_3.txt is their output.

The index model, the analysis and the default rank test may improve between releases. For
those, this prints only names, shapes, types and what the documented examples assert.
"""

import tempfile
import warnings
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import phd_nb as pn


def evaluate_attributes(result):
    "Read every public attribute, so that a property that raises fails the script."
    for name in dir(result):
        if not name.startswith("_"):
            getattr(result, name)


def print_columns(table, columns):
    "Print the documented `columns`. Raise KeyError if `table` lacks one."
    print(table[columns.split()].columns.tolist())


def print_axes(*axes):
    print([type(ax).__name__ for ax in axes], all(ax.has_data() for ax in axes))
    plt.close("all")


# The upgrade steps that restore the defaults of 0.3.0.
analyze = partial(pn.analyze, robust=True, select=True, interactions=False)
estimator_options = {"interactions": False}

print("# The README")
X, y = pn.load_hitters()
print(X.shape, y.name)
fit = pn.phd(X, y, n_directions=2)
influence = pn.influence(fit)
print(influence.top(3).round(1))
analysis = analyze(X, y)
print(isinstance(analysis.findings[0], str), str(analysis).startswith("- "))

print("# pHd and the sliced methods")
evaluate_attributes(fit)
saddle = pn.simulate("saddle", 2000, 4, rng=0)
print(saddle.X.shape, saddle.y.shape, saddle.basis.shape)
print(pn.phd(saddle.X, saddle.y).loadings.round(6))
X, y, _ = pn.simulate("trend and bowl", 2000, 4, rng=0)
print(pn.sliced(X, y, n_directions=1).loadings.round(6))
print(pn.sliced(X, y, method="directional").loadings.round(6))
X, y = pn.load_ais()
print(X.shape, y.name)
with warnings.catch_warnings(action="ignore", category=pn.PHDWarning):
    print(
        pn.phd(X, y).loadings["pHd1"].idxmax(), pn.phd(X, y).with_directions(3).scores.shape
    )
try:
    pn.phd(X.assign(one=1), y)
except pn.DegenerateDataError as error:
    print(error.columns)

print("# Influential rows")
print(
    influence.top(2).index.tolist(),
    influence.angle.idxmax(),
    influence.flagged["Pete Rose"],
)
print_columns(influence.summary_frame(), "sris eris hris md angle flagged")
explanation = pn.explain(influence)
for result in influence, influence.verdict, explanation:
    evaluate_attributes(result)
print(
    explanation.label, explanation.swapped, round(pn.delete_rows(fit, "Pete Rose").angle, 1)
)
X, y, _ = pn.simulate("saddle", 400, 4, rng=0)
y[:10] += 100
print(pn.robust_phd(X, y).set_aside)
X, y, _ = pn.simulate("saddle", 400, 4, rng=0)
y[7] += 100
print(pn.trim(pn.phd(X, y)).fit.set_aside[0])
X, y, _ = pn.simulate("linear", 50, 3, rng=0)
print(pn.refit_sris(lambda X, y: pn.phd(X, y).ols_direction, X, y).shape)
X, y, basis = pn.simulate("saddle", 200, 4, rng=0)
X[0], y[0] = [1.5, 0, 1.5, 0], 60
contaminated = pn.phd(X, y, method="y")
print(contaminated.eigenvalues[:3])
print(pn.robust_phd(X, y).set_aside)
print(pn.influence(contaminated).sris.head(2))
print(pn.explain(pn.influence(contaminated), 0).sentence)
print(pn.delete_rows(contaminated, [0, 1]))
trimmed = pn.trim(contaminated)
print(trimmed.trace, trimmed.settled, trimmed.fit.set_aside)
print(pn.refit_sris(lambda X, y: pn.phd(X, y).ols_direction, X, y).head(2))

print("# Tests and uncertainty")
print(pn.dimension_test(contaminated)["statistic"])
errors = pn.jackknife(contaminated)
evaluate_attributes(errors)
print(errors.standard_errors)
print_columns(errors.intervals(), "loading se low high")
X, y, _ = pn.simulate("square", 400, 4, rng=0)
print(pn.jackknife(pn.phd(X, y, n_directions=1)).angle < 10)
print(pn.predictor_test(contaminated, ["x2", "x3"]))
clean = pn.phd(*pn.simulate("saddle", 400, 6, rng=0)[:2])
print((pn.dimension_test(clean, max_rank=2)["pvalue"] < 0.05).tolist())
print(pn.choose_dimension(clean))
X, y, _ = pn.simulate("saddle", 400, 4, rng=0)
print((pn.predictor_test(pn.phd(X, y))["pvalue"] < 0.01).tolist())

print("# Populations and subspaces")
G = pn.Population(np.zeros(2), np.eye(2), 1.0, np.zeros(2), np.diag([2.0, 0]), 1)
print(G.n_directions, pn.ris(G, [1, 2], 5).tolist())
print(pn.hessian_influence(G, [1, 2], 5).tolist())
print(
    round(pn.squared_cosine([1, 0], [1, 1]), 3), round(pn.subspace_angle([1, 0], [1, 1]), 3)
)
print(f"{pn.squared_cosine(contaminated.directions, basis):.8f}")
print(f"{pn.subspace_angle(contaminated.directions, basis):.8f}")

print("# The index model")
hitters_model = pn.index_model(*pn.load_hitters())
print(hitters_model.family, hitters_model.form)
print(hitters_model.r_squared > hitters_model.ols_r_squared + 0.1)
print(hitters_model.dimensions.columns.tolist())
X, y, _ = pn.simulate("product", 400, 5, predictors="exponential", rng=0)
model = pn.index_model(X, y)
evaluate_attributes(model)
print(model.n_directions, model.predict(X[:3]).shape)
print(model.link(model.transform(X[:3])).shape)
print_columns(model.predict_interval(X[:3]), "mean mean_low mean_high low high")
print_columns(model.effects(), "predictor value mean low high")
print_columns(model.selection, "selected needed pvalue stand_ins set_pvalue set_needed")
print_columns(model.set_aside_rows, "kind column value expected why")
print_columns(model.coefficients, "coefficient se pvalue low high")
print_columns(model.factor_tests, "baseline df pvalue")
print_columns(model.diagnostics, "leverage studentised cook")
print_columns(model.shapes, "start end size shape clear")

print("# The analysis")
analysis = analyze(X, y)
print(analysis.n_directions, sorted(analysis.predictors.query("needed").index))
print_columns(analysis.flagged_rows, "why")
with tempfile.TemporaryDirectory() as output_directory:
    print(analysis.save(Path(output_directory) / "report.html").name)
for result in analysis, analysis.r:
    evaluate_attributes(result)
X, y, _ = pn.simulate("linear", 300, 4, rng=0)
analysis = analyze("y ~ a + b + c + d", data=dict(zip("abcd", X.T), y=y))
print(analysis.model.selected, analysis.model.is_linear)

print("# scikit-learn")
X, y, _ = pn.simulate("product", 600, 5, rng=0)
regressor = pn.IndexRegressor(**estimator_options).fit(X[:400], y[:400])
print(regressor.n_directions_, regressor.score(X[400:], y[400:]) > 0.7)
X, y, _ = pn.simulate("product", 800, 5, rng=0)
classifier = pn.IndexClassifier(**estimator_options).fit(X[:600], y[:600] > 0)
print(classifier.n_directions_, classifier.predict_proba(X[600:]).shape)
reducers = [pn.PHD(include_ols=True), pn.Sliced(method="save")]
print([reducer.fit_transform(*pn.load_hitters()).shape for reducer in reducers])
fitted_estimators = [regressor, classifier, *reducers]

print("# Plots")
print_axes(pn.plot_summary(fit, residuals=True))
print_axes(pn.plot_summary(hitters_model, label=["Pete Rose"]))
print_axes(pn.plot_residuals(hitters_model, label=["Mike Schmidt"]))
additive_model = pn.index_model(*pn.load_hitters(), curves=True)
print_axes(*pn.plot_effects(additive_model, ["Years", "Hits"]))
print_axes(pn.plot_eigenvalues(clean, pn.dimension_test(clean)))
print_axes(*pn.plot_explanation(explanation))
print_axes(pn.plot_influence(influence, "sris"))
print_axes(pn.plot_influence_distance(influence))
by_y = pn.influence(pn.phd(*pn.load_hitters(), method="y"))
print_axes(pn.plot_influence_methods(by_y, influence))
print_axes(pn.plot_loadings(errors))
