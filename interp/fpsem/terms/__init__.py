"""Hash-consed, typed terms over the primitives, and their exact evaluator."""
