"""Guesses relations and looks for counterexamples. Nothing here is part of a proof."""
