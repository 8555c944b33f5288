"""Who is calling: accounts, their passwords and their tokens."""
