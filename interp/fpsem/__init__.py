"""An executable specification of floating point in compiler IRs."""
