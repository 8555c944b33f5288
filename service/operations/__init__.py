"""Keeping a server safe and watched: headers, request rates, logs, metrics and health."""
