"""Tries a goal on every input, in a loop compiled for this machine."""
