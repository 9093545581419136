"""Makes operation vectors from the spec. It knows signatures and traits, and no op by name."""
