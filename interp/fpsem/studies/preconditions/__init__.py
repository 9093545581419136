"""For which values of some parameters a rewrite is right."""
