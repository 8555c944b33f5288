// The playgrounds, and the lessons that each one goes with.

const NEURON = {
  href: "#/playground/neuron",
  title: "One neuron",
  detail: "Move the inputs, weights and bias, and watch the output.",
};
const DESCENT = {
  href: "#/playground/descent",
  title: "Rolling downhill",
  detail: "See how the learning rate decides where descent ends.",
};
const NETWORK = {
  href: "#/playground/network",
  title: "A network learning",
  detail: "Train a small network, and watch its boundary bend.",
};

export const PLAYGROUNDS = [NEURON, DESCENT, NETWORK];

const BY_TOPIC = new Map([
  ["Neurons and activations", [NEURON, NETWORK]],
  ["Networks and initialisation", [NETWORK]],
  ["Losses", [DESCENT, NETWORK]],
  ["Backpropagation", [NETWORK]],
  ["Gradient descent", [DESCENT, NETWORK]],
  ["Optimisers", [NETWORK, DESCENT]],
  ["Overfitting", [NETWORK]],
  ["Evaluation and data", [NETWORK]],
]);

/** The playgrounds for a built-in topic, given its name. Any other topic has none. */
export const playgroundsFor = (topic) => BY_TOPIC.get(topic) ?? [];
