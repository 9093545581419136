"""The program form that every reader produces. It knows no op."""
