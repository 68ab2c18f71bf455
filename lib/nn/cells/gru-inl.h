// The GRU cell, as PyTorch defines it. Its blocks are the gates r and z, and the recurrent and input parts of n.

// Computes n = tanh(input part + r × recurrent part), and h = (1 − z) n + z h₀.
WL_KERNEL V cell_forward(Cell<cell_named("gru")> /*cell*/, Gates& gates, V previous, V& /*memory*/) {
  auto& [r, z, recurrent, n] = gates;
  r = sigmoid(r);
  z = sigmoid(z);
  n = tanh(n + r * recurrent);
  return n + z * (previous - n);
}

// The blocks leave as the gradients of what entered forward. It returns the gradient of h₀ through z.
WL_KERNEL V cell_backward(Cell<cell_named("gru")> /*cell*/, Gates& gates, V previous, V /*memory*/, V d_state,
                          V /*d_memory*/) {
  const auto [r, z, recurrent, n] = gates;
  const V d_n = d_state * (1.0F - z) * (1.0F - n * n);
  gates = {d_n * recurrent * (r - r * r), d_state * (previous - n) * (z - z * z), d_n * r, d_n};
  return d_state * z;
}
