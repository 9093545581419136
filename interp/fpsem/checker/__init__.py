"""Decides whether a target refines a source."""
