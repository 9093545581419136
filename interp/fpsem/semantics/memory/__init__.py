"""The primitives of memory. What an instruction does with them is in the spec."""
