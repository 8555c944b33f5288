"""Neurons and activations."""
