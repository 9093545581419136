"""Takes targets from a regression test's own CHECK lines."""
