"""The installed module equals the installed programs."""

import json
import multiprocessing
import os
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import wordlaws
from wordlaws import _sources

BOOK = Path(__file__).parents[2] / "data" / "kjv.txt.gz"
pytestmark = pytest.mark.filterwarnings("error")


def run(command, text=None):
    return subprocess.run(command, shell=True, input=text, capture_output=True, text=True, check=True).stdout


def results(summary):
    return {key: value for key, value in summary.items() if key not in ("file", "format", "token_options", "dump")}


@pytest.fixture(scope="module")
def verses():
    return run(f"zcat {BOOK}").splitlines()[:3000]


def test_a_path_gives_the_summary_of_the_program(capfd):
    found = wordlaws.laws(BOOK, first=1e5, measures=["mattr", "hdd"], keep_case=True, errors=False)
    assert found == json.loads(run(f"wordlaws {BOOK} --first 1e5 --measures mattr,hdd --keep-case --summary"))
    assert found.curves["zipf"][1].sum() == found["tokens"]
    assert found.curves["heaps"][1][-1] == found["types"]
    assert found.curves["acf"][1][0] == pytest.approx(found["acf_1"])
    assert "</svg>" in found._repr_svg_()
    assert capfd.readouterr() == ("", "")


def test_each_kind_of_source(verses):
    text = "\n".join(verses)
    tokens = wordlaws.tokenize(text)
    assert tokens == run("tokenize", text).splitlines()
    expected = results(json.loads(run("wordlaws --summary", text)))
    for source in (text, tokens, verses, iter(verses), np.array(verses), ({"text": verse} for verse in verses)):
        assert results(wordlaws.laws(source)) == expected
    assert wordlaws.laws(str(BOOK))["tokens"] < 20
    assert wordlaws.laws(["A", "a"])["types"] == 2
    assert wordlaws.laws(["A", "a"], items="documents")["types"] == 1
    assert wordlaws.laws([[1, 2], np.array([2, 3, 4])], each=True)["texts"][1]["tokens"] == 3


def test_documents_of_any_characters_and_kinds():
    texts = ['a "b" \\ c\td\x01e\r\nf ' * 9, "é Привет 日本語 😀 " * 9, np.str_("g h")] * 700
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    expected = results(json.loads(run("wordlaws --summary", lines)))
    assert results(wordlaws.laws([{"text": text} for text in texts])) == expected
    assert results(wordlaws.laws(texts)) == expected
    assert results(wordlaws.laws([*texts[:1500], {"text": texts[0]}, *texts[1501:]])) == expected
    # Only the last item shows that these are documents.
    assert wordlaws.laws(["Word"] * 100_000 + ["word and"])["types"] == 2
    with pytest.raises(wordlaws.UsageError, match="only integers"):
        wordlaws.laws([1, "a"])


def written(documents):
    with _sources.opened(documents, "documents", 3) as source:
        return [json.loads(line) for line in Path(os.fsdecode(source.paths[0])).read_bytes().splitlines()]


def test_records_keep_every_value():
    rng = np.random.default_rng(1)
    letters = [*map(chr, range(0x23)), "\\", "\x7f", "é", "я", "😀"] + ["a"] * 100
    texts = ["".join(letters[i] for i in rng.integers(len(letters), size=size % 40)) for size in range(5000)]
    values = [None, True, False, 0, -7, -(2**63), 2**63 - 1, 1.0, -0.0, 0.1, 1e15, 1e16, 1e-7, [], [1, -2], *texts]
    records = [{}, *({"text": value, 'a "name"': value} for value in values)]
    assert repr(written(records)) == repr(records)
    assert written(iter(values)) == [{"text": value} for value in values]
    for unusual, plain in ((2**64, 2**64), (np.int8(3), 3), ({"a": [0.5]}, {"a": [0.5]}), (["a"], ["a"])):
        assert written([*records, {"x": unusual}, *records]) == [*records, {"x": plain}, *records]
    with pytest.raises(wordlaws.Error, match="UTF-8"):
        wordlaws.laws(["a b", "c \ud800"])


@pytest.mark.parametrize("threads", [1, 3])
def test_tokens_of_any_length_and_characters(threads):
    rng = np.random.default_rng(1)
    kinds = [letter * size + end for letter in "aéя語😀" for size in range(1, 20) for end in ("", "z")]
    tokens = [kinds[i % len(kinds)] for i in rng.zipf(1.2, 100_000)] + [np.str_("a"), np.str_("я")]
    expected = json.loads(run("wordlaws --tokens --summary", "\n".join(tokens)))
    assert expected["types"] == len(kinds)
    assert results(wordlaws.laws(tokens, threads=threads)) == results(expected)
    for last in ("", "a\n", "я\tя", "a" * 30 + " b", 1, None):
        with pytest.raises(wordlaws.UsageError, match="a token is not"):
            wordlaws.laws([*tokens, last], items="tokens", threads=threads)
    with pytest.raises(wordlaws.Error, match="UTF-8"):
        wordlaws.laws([*tokens, "\ud800"], threads=threads)


def test_generated_ids():
    ids = wordlaws.generate("hybrid", 50_000, a=0.5, seed=3)
    lines = run("hybrid-gen -n 5e4 -a 0.5 --seed 3")
    assert [f"w{word}" for word in ids] == lines.splitlines()
    numbers = lines.replace("w", "")
    assert results(wordlaws.laws(ids)) == results(json.loads(run("wordlaws --tokens --summary", numbers)))
    assert wordlaws.powerfit(np.bincount(ids)[1:]) == json.loads(run("rankfreq | powerfit", lines))


def test_a_comparison(verses, tmp_path):
    records = [{"part": i // 1500, "text": verse} for i, verse in enumerate(verses)]
    found = wordlaws.laws(records, by="part", compare=True, reassignments=19, report=tmp_path / "page.html")
    lines = "".join(json.dumps(record) + "\n" for record in records)
    expected = json.loads(run("wordlaws --by part --compare --reassignments 19 --summary", lines))
    assert found["comparisons"] == expected["comparisons"]
    assert "Differences" in (tmp_path / "page.html").read_text()


def test_scores():
    rng = np.random.default_rng(1)
    meanings = rng.integers(4, size=(60, 3))
    messages = np.c_[meanings + 1 + rng.integers(2, size=(60, 3)), np.zeros(60, int)]
    rows = "".join(f"{list(map(int, x))}\t{list(map(int, m))}\n" for x, m in zip(meanings, messages, strict=True))
    found = wordlaws.score(messages, meanings, seed=2)
    assert results(found) == results(json.loads(run("msgstats --eos 0 --seed 2", "meaning\tmessage\n" + rows)))
    assert wordlaws.score(np.eye(6)[messages], np.eye(4)[meanings].reshape(60, 12))["topsim"] == found["topsim"]
    assert wordlaws.score([[1], [2, 3]], permutations=0)["mean_length"] == 1.5


def test_training(tmp_path):
    with pytest.warns(wordlaws.Note, match="plain accuracy"):
        trained = wordlaws.train(space="attributes:2,4", hidden=8, steps=5, layer_norm=True, out=tmp_path / "run")
    table = run("ecgame-train --space attributes:2,4 --hidden 8 --steps 5 --layer-norm --output-format jsonl")
    assert trained.language == [json.loads(row) for row in table.splitlines()]
    assert trained.log[-1]["step"] == 5
    assert trained["topsim"] == json.loads(run(f"msgstats {tmp_path}/run"))["topsim"]


def test_errors(tmp_path):
    with pytest.raises(wordlaws.UsageError, match="no option 'colour'"):
        wordlaws.laws("a b", colour=1)
    with pytest.raises(wordlaws.Error, match="the source: no tokens"):
        wordlaws.laws("")
    with pytest.raises(wordlaws.Error, match="finite"):
        wordlaws.powerfit([1, np.nan])
    with pytest.raises(wordlaws.UsageError, match="white space"):
        wordlaws.laws(["a b"], items="tokens")
    page = tmp_path / "a.html"
    page.write_text("<p>Words</p>")
    with pytest.raises(RuntimeError, match="both an input and an output"):
        wordlaws.laws(page, report=page)
    assert page.read_text() == "<p>Words</p>"


def exponent_of(seed):
    return wordlaws.laws(wordlaws.generate("simon", 100_000, seed=seed))["heaps_exponent"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_and_forks():
    expected = [exponent_of(seed) for seed in range(6)]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(exponent_of, range(6))) == expected
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert processes.map(exponent_of, range(6)) == expected


def test_control_c_stops_endless_work():
    # The timer's thread runs only if the interpreter's lock has been released.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        wordlaws.train(space="zipf:10", hidden=8, steps=10**12)
