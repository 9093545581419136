"""Loads the YAML spec and turns an op's rules into terms."""
