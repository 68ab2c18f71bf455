// The LSTM cell, as PyTorch defines it. Its blocks are the gates i, f, g and o.

// Computes c = f c₀ + i g, and h = o tanh(c). The gates enter as pre-activations and leave activated, for backward.
WL_KERNEL V cell_forward(Cell<cell_named("lstm")> /*cell*/, Gates& gates, V previous, V& memory) {
  auto& [i, f, g, o] = gates;
  gates = {sigmoid(i), sigmoid(f), tanh(g), sigmoid(o)};
  memory = f * previous + i * g;
  return o * tanh(memory);
}

// The gates leave as the gradients of their pre-activations. It returns the gradient of c₀.
WL_KERNEL V cell_backward(Cell<cell_named("lstm")> /*cell*/, Gates& gates, V previous, V memory, V d_state,
                          V d_memory) {
  const auto [i, f, g, o] = gates;
  const V squashed = tanh(memory), d = d_memory + d_state * (o - o * squashed * squashed);
  gates = {d * g * (i - i * i), d * previous * (f - f * f), d * (i - i * g * g), d_state * squashed * (o - o * o)};
  return d * f;
}
