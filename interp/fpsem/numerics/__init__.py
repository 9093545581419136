"""Exact floating-point arithmetic on integers, for any binary format."""
