"""Python's objects as the files and options that the library reads."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._core import UsageError, write_record_list, write_token_list

if TYPE_CHECKING:
    from ._core import Keywords

Kind = Literal["tokens", "documents"]


@dataclass
class Source:
    paths: list[bytes]
    format: str | None = None  # It is None for the user's own files, whose formats are found.


def keywords_of(options: Mapping[str, object]) -> Keywords:
    """Returns keyword arguments as the programs' options."""

    def text_of(value: object) -> str:
        if isinstance(value, bool | np.bool_):
            return "true" if value else "false"
        if isinstance(value, list | tuple):
            return ",".join(map(text_of, value))
        return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)

    return [(name.replace("_", "-"), text_of(value)) for name, value in options.items() if value is not None]


def numbers_of(values: Any) -> NDArray[np.float64]:
    """Takes a tensor too, and pads rows of different lengths with -1."""
    if hasattr(values, "detach"):
        values = values.detach().double()
    elif isinstance(values, list | tuple) and values and hasattr(values[0], "__len__"):
        rows = [numbers_of(row) for row in values]
        if all(row.ndim == 1 for row in rows):
            values = np.full((len(rows), max(map(len, rows))), -1.0)
            for padded, row in zip(values, rows, strict=True):
                padded[: len(row)] = row
    return np.asarray(values, dtype=np.float64)


def items_of(source: Any) -> Iterable[Any]:
    """Returns the rows of an Arrow or pandas table or column as plain values."""
    if hasattr(source, "to_pylist"):
        return list(source.to_pylist())
    if hasattr(source, "isna"):
        source = source.astype(object).where(source.notna(), None)
        return list(source.to_dict("records") if hasattr(source, "columns") else source)
    if isinstance(source, bytes | Mapping) or not isinstance(source, Iterable):
        raise TypeError(f"a source is a path, a str, an array of ids or an iterable, not {type(source).__name__}")
    return source


def write_documents(documents: Iterable[Any], threads: Keywords, file: IO[bytes]) -> None:
    """From the first value of an unusual type, the slower json module writes the rest of its batch."""

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    encode = json.JSONEncoder(ensure_ascii=False, default=plain).encode
    rest = iter(documents)
    # What is not in memory yet is taken a little at a time.
    batch_size = len(documents) if isinstance(documents, list) else 2000
    while batch := list(islice(rest, batch_size)):
        file.flush()
        for document in batch[write_record_list(batch, file.fileno(), threads) :]:
            if isinstance(document, list | tuple) and any(isinstance(item, str) for item in document):
                raise UsageError("a document is a str, a mapping of fields or a list of ids; join words with spaces")
            file.write(encode(document if isinstance(document, Mapping) else {"text": document}).encode() + b"\n")


def write_source(source: Any, kind: Kind | None, threads: Keywords, file: IO[bytes]) -> str:
    """Writes what is no path, and returns its format."""
    if isinstance(source, str):
        piece = 1 << 18  # A copy of so many characters stays in the processor's cache.
        for start in range(0, len(source), piece):
            file.write(source[start : start + piece].encode())
        return "tokens" if kind == "tokens" else "text"
    is_list = isinstance(source, list | tuple)
    if is_list and source and isinstance(source[0], int | np.integer):
        source = np.asarray(source)
    if isinstance(source, np.ndarray) and source.dtype.kind in "iu":
        np.save(file, source)
        return "ids"
    if is_list and isinstance(source, np.ndarray):
        raise UsageError("a list of ids holds only integers of up to 64 bits")
    items = items_of(source)
    if kind == "tokens" or (kind is None and is_list):
        tokens = items if isinstance(items, list) else list(items)
        if write_token_list(tokens, file.fileno(), threads):
            return "tokens"
        if kind == "tokens":
            raise UsageError("a token is not a str, is empty or holds white space")
        os.ftruncate(file.fileno(), 0)
        os.lseek(file.fileno(), 0, os.SEEK_SET)
    write_documents(items, threads, file)
    return "jsonl"


@contextmanager
def opened(source: Any, kind: Kind | None, threads: object) -> Iterator[Source]:
    """Gives what is in memory a temporary file, which has no name."""
    if kind not in (None, "tokens", "documents"):
        raise UsageError("items is 'tokens' or 'documents'")
    paths = source if isinstance(source, list | tuple) and source else [source]
    if all(isinstance(path, os.PathLike) for path in paths):
        # A file that is called - is not standard input.
        yield Source([b"./-" if os.fsencode(path) == b"-" else os.fsencode(path) for path in paths])
        return
    with tempfile.TemporaryFile() as file:
        written = write_source(source, kind, keywords_of({"threads": threads}), file)
        file.flush()
        yield Source([f"/proc/self/fd/{file.fileno()}".encode()], written)
