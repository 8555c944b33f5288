"""How a learner is getting on."""
