"""Networks and initialisation."""
