"""Tests other implementations against the spec."""
