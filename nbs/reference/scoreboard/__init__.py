"""Accuracy of the importable `phd_nb`, as rates over many seeds and tables.

Run `python -m scoreboard --help` in nbs/reference. Only the public API is used, so the
same code scores any version.
"""
