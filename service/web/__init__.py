"""The web client: a learner's daily review, the playground, and an admin's screens."""
