"""A learner's own data: taking a copy of it, and deleting it."""
