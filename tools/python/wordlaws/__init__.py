"""The statistical laws of texts and emergent languages.

Keywords are the options of the programs, with underscores for dashes, and results have the keys of their summaries.
Errors are `Error`, or `UsageError` for the keywords, and what the programs say on standard error is a `Note` warning.
See wordlaws-python(7).
"""

from __future__ import annotations

import json
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Error, UsageError
from ._sources import Kind, Source, keywords_of, numbers_of, opened

if TYPE_CHECKING:
    from ._core import Curves

__all__ = ["Error", "Laws", "Note", "Run", "UsageError", "generate", "laws", "powerfit", "score", "tokenize", "train"]
__version__ = _core.version


class Note(UserWarning):
    """A remark on something unusual, such as the format that a file was taken for."""


def _readable(text: str) -> str:
    return re.sub(r"/proc/self/fd/\d+", "the source", text)


def _warn(notes: list[bytes]) -> None:
    for note in notes:
        warnings.warn(_readable(note.decode(errors="replace")), Note, stacklevel=3)


@contextmanager
def _reading(source: Any, items: Kind | None, options: dict[str, Any]) -> Iterator[Source]:
    with opened(source, items, options.get("threads")) as found:
        if found.format == "tokens" or items == "tokens":
            options["tokens"] = True
        elif found.format is not None:
            options.setdefault("format", found.format)
        try:
            yield found
        except Error as error:
            raise type(error)(_readable(str(error))) from None


class Laws(dict[str, Any]):
    """The summary of wordlaws(1). In a notebook it shows its figure."""

    def __init__(self, summary: dict[str, Any], study: _core.Laws) -> None:
        super().__init__(summary)
        self._study = study

    @cached_property
    def curves(self) -> Curves | list[Curves]:
        """The arrays x and y under zipf, heaps and acf; of several rows a list of those, which are empty past 24."""
        curves = self._study.curves()
        return curves if "texts" in self else curves[0]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the figure as .svg, .png, .pdf or .gp, or the page as .html."""
        Path(path).write_bytes(self._study.render(os.fsencode(path)))

    def _repr_svg_(self) -> str:
        return self._study.render(b"figure.svg").decode()

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the summary is pickled, as a plain dict."""
        return dict, (dict(self),)


class Run(dict[str, Any]):
    """The summary of msgstats(1) for a trained language, with the rows of its table and of its log."""

    language: list[dict[str, Any]]
    log: list[dict[str, Any]]


def tokenize(text: str | os.PathLike[str], **options: Any) -> list[str]:
    """Returns the words of a text or of a file, as tokenize(1) prints them."""
    with _reading(text, None, options) as found:
        lines, notes = _core.tokenize(found.paths, keywords_of(options))
    _warn(notes)
    return lines.split("\n")[:-1]


def laws(source: Any, *, items: Kind | None = None, **options: Any) -> Laws:
    """Measures a corpus as wordlaws(1) does.

    The source is an os.PathLike or a list of them, a str of text, a list of tokens, an array of ids, or any other
    iterable of documents. A document is a str, a list of ids, or a mapping of fields, such as a row of a table. A list
    of str is tokens only if none holds white space; `items` says otherwise. With `manifest`, the source is None.
    """
    outputs = [path for name in ("plot", "report") if (path := options.pop(name, None)) is not None]
    if source is None and ("manifest" in options or "files_from" in options):
        study = _core.Laws([b"-"], keywords_of(options), list(map(os.fsencode, outputs)))
    else:
        with _reading(source, items, options) as found:
            study = _core.Laws(found.paths, keywords_of(options), list(map(os.fsencode, outputs)))
    summary, notes = study.summary()
    _warn(notes)
    result = Laws(json.loads(_readable(summary)), study)
    for path in outputs:
        result.save(path)
    return result


def powerfit(values: Any, **options: Any) -> dict[str, Any]:
    """Fits a power law to the tail of some positive numbers, as powerfit(1) does."""
    summary, notes = _core.powerfit(numbers_of(values), keywords_of(options))
    _warn(notes)
    return dict(json.loads(summary))


def generate(process: Literal["simon", "pitman-yor", "hybrid"], n: int, **options: Any) -> NDArray[np.uint32]:
    """Returns n tokens of a random process, numbered from 1 as its program's w1, w2 and so on."""
    return _core.generate(process, keywords_of({"n": n, **options}))


def score(messages: Any, meanings: Any = None, **options: Any) -> dict[str, Any]:
    """Scores a language as msgstats(1) does.

    Both are arrays, CPU tensors or lists, with a row for each message. A message is symbols, or a vector of scores for
    each; a meaning is values, real numbers or one-hot blocks. With permutations=0 nothing is simulated.
    """
    given = None if meanings is None else numbers_of(meanings)
    summary, notes = _core.score(numbers_of(messages), given, keywords_of(options))
    _warn(notes)
    return dict(json.loads(summary))


def train(**settings: Any) -> Run:
    """Trains a signaling game as ecgame-train(1) does, and scores its language."""
    summary, language, log, notes = _core.train(keywords_of(settings))
    _warn(notes)
    run = Run(json.loads(summary))
    run.language = [json.loads(row) for row in language.split("\n")[:-1]]
    run.log = json.loads(log)
    return run
