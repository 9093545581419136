"""How far a result can move: a witness from below, and a sweep or a proof from above."""
