"""Which mistakes a learner makes, and which of them are habits."""
