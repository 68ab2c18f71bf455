"""The sender and the receiver of a run of ecgame-train, as PyTorch modules. It needs torch and safetensors.

    agents = Agents("run/checkpoint.safetensors")
    messages = agents.speak(agents.meanings)
    guesses = agents.guess(messages)
    agents.save("edited.safetensors")  # ecgame-train reads this with --sender-from and --receiver-from.

It has the reconstruction task, with one LSTM or GRU in each agent, and a linear reader and writer of meanings.
"""

import torch
import torch.nn.functional as F
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

NEEDED = {
    "task": "reconstruction",
    "meaning-reader": "linear",
    "meaning-writer": "linear",
    "sender-layers": "1",
    "receiver-layers": "1",
    "receiver-layer-norm": "false",
}


class Agents(nn.Module):
    def __init__(self, path: str) -> None:
        super().__init__()
        with safe_open(path, "pt") as file:
            self.settings = dict(line.split(" = ", 1) for line in file.metadata()["settings"].splitlines())
        if self.settings["receiver"] == "stack" or any(self.settings.get(key, ok) != ok for key, ok in NEEDED.items()):
            raise ValueError(f"this class needs a plain receiver and {NEEDED}")
        stored = load_file(path)
        self.meanings = stored["space.meanings"]
        self.has_eos = self.settings.get("fixed-length") != "true"

        def linear(name: str) -> nn.Module:
            return nn.Linear(*reversed(stored[name + ".weight"].shape))

        def embedding(name: str) -> nn.Module:
            return nn.Embedding(*stored[name + ".embedding.weight"].shape)

        self.space = nn.ModuleDict({"encoder": linear("space.encoder"), "decoder": linear("space.decoder")})
        self.sender = nn.ModuleDict({"embedding": embedding("sender"), "output": linear("sender.output")})
        self.sender.start = nn.Parameter(stored["sender.start"])
        cell = nn.GRUCell if self.settings["sender"] == "gru" else nn.LSTMCell
        self.sender["cell"] = cell(len(self.sender.start), int(self.settings["hidden"]))
        self.receiver = nn.ModuleDict({"embedding": embedding("receiver")})
        layer = nn.GRU if self.settings["receiver"] == "gru" else nn.LSTM
        sizes = stored["receiver.embedding.weight"].shape[1], int(self.settings["receiver-hidden"])
        self.receiver[self.settings["receiver"]] = layer(*sizes, batch_first=True)
        self.load_state_dict({name: stored[name] for name in self.state_dict()})

    def normalised(self, state: Tensor) -> Tensor:
        return F.layer_norm(state, state.shape[-1:]) if self.settings["layer-norm"] == "true" else state

    def speak(self, meanings: Tensor) -> Tensor:
        """Returns the likeliest symbols, [meanings, max-length], with zeros after an EOS."""
        encoder = self.space["encoder"]
        one_hot = F.one_hot(meanings, encoder.in_features // meanings.shape[1]).flatten(1)
        state = self.normalised(encoder(one_hot.float()))
        memory, previous = torch.zeros_like(state), self.sender.start.expand(len(state), -1)
        messages = meanings.new_zeros(len(state), int(self.settings["max-length"]))
        for i in range(messages.shape[1] - (self.has_eos and self.settings["final-eos"] == "forced")):
            if self.settings["sender"] == "gru":
                state = self.sender["cell"](previous, state)
            else:
                state, memory = self.sender["cell"](previous, (state, memory))
            state = self.normalised(state)
            messages[:, i] = self.sender["output"](state).argmax(1)
            previous = self.sender["embedding"](messages[:, i].clone())
        return messages * (messages != 0).cumprod(1) if self.has_eos else messages

    def guess(self, messages: Tensor) -> Tensor:
        """Returns the likeliest values, [messages, attributes]."""
        states = self.receiver[self.settings["receiver"]](self.receiver["embedding"](messages))[0]
        letters = (messages != 0).cumprod(1).sum(1) if self.has_eos else torch.tensor(messages.shape[1])
        last = states[torch.arange(len(states)), letters.clamp(max=messages.shape[1] - 1)]
        return self.space["decoder"](last).unflatten(1, (self.meanings.shape[1], -1)).argmax(2)

    def save(self, path: str) -> None:
        save_file({name: tensor.clone() for name, tensor in self.state_dict().items()}, path)
