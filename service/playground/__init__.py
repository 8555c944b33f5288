"""Three things to play with: a neuron, gradient descent and a small network. Nothing is stored."""
