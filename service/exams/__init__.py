"""Working towards an exam: the plan, and timed tests."""
