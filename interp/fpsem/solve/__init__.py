"""Decides questions about terms: a normaliser, a solver and the engines built on them."""
