"""The PyTorch class plays a run's agents as ecgame-train does. This is skipped without torch."""

import csv
import runpy
import subprocess
from pathlib import Path

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("safetensors")
Agents = runpy.run_path(str(Path(__file__).parents[2] / "data" / "agents.py"))["Agents"]
TRAIN = "ecgame-train --space attributes:2,5 --alphabet 8 --max-length 4 --hidden 24 --batch 64 --learning-rate 1e-2"


def language_of(command, folder):
    table = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True, check=True).stdout
    return list(csv.DictReader(table.splitlines(), delimiter="\t"))


def numbers(cell):
    return [int(part) for part in cell.split(",")]


@pytest.mark.parametrize("options", ["", "--layer-norm --sender gru --receiver gru", "--layer-norm --fixed-length"])
def test_the_class_speaks_and_guesses_as_the_program(options, tmp_path):
    language = language_of(f"{TRAIN} {options} --steps 300 --out run", tmp_path)
    agents = Agents(str(tmp_path / "run" / "checkpoint.safetensors"))
    messages = agents.speak(agents.meanings)
    assert messages.tolist() == [(numbers(row["message"]) + [0] * 4)[:4] for row in language]
    assert agents.guess(messages).tolist() == [numbers(row["guess"]) for row in language]


def test_edited_weights_are_loaded(tmp_path):
    language_of(f"{TRAIN} --steps 1 --out run", tmp_path)
    agents = Agents(str(tmp_path / "run" / "checkpoint.safetensors"))
    with torch.no_grad():
        agents.sender["output"].bias[5] = 100
    agents.save(str(tmp_path / "edited.safetensors"))
    language = language_of(f"{TRAIN} --steps 1 --sender-from edited.safetensors --freeze sender", tmp_path)
    assert {row["message"] for row in language} == {"5,5,5,0"}
