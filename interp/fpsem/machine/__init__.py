"""The small-step machine: the reference for what a program may do."""
