"""The two C libraries, and their errors as exceptions. ctypes releases the GIL in each call."""
from __future__ import annotations

import ctypes
import functools
import weakref
from ctypes import c_char_p, c_int32
from pathlib import Path
from typing import Any

from . import _structs

_OK, _MEMORY, _IO = 0, 12, 13


class Error(Exception):
    """A failure that Swivel reports. `status` is the C library's swv_status."""

    status = 0


class InputError(Error, ValueError):
    """An argument, or the content of a file, is at fault."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no file to load."""

    status = _IO


def _open(name: str) -> ctypes.CDLL:
    for path in (Path(__file__).parent / "lib").glob(f"*{name}.*"):
        return ctypes.CDLL(str(path))
    raise ImportError(f"this copy of swivel has no lib{name}: install it with pip")


_CORE, _FILES = _open("swivel"), _open("swivel_io")


@functools.lru_cache(maxsize=None)
def _function(name: str, result: Any) -> Any:
    library = _CORE if hasattr(_CORE, f"swv_{name}") else _FILES
    function = library[f"swv_{name}"]
    function.restype = result
    return function


def call(name: str, result: Any, *arguments: Any) -> Any:
    """Calls swv_NAME. A plain int is passed as a C int, so sizes and pointers need their types."""
    return _function(name, result)(*arguments)


def decode(text: bytes | None) -> str:
    """Bytes that are not UTF-8 survive, as in Python's own file names."""
    return (text or b"").decode("utf-8", "surrogateescape")


def encode(text: str, role: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{role} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise InputError(f"{role} holds a NUL character")
    return text.encode("utf-8", "surrogateescape")


def text_of(name: str, *arguments: Any) -> str:
    return decode(call(name, c_char_p, *arguments))


def check(status: int, subject: str, message: str = "") -> None:
    if status == _OK:
        return
    text = f"{subject}: {message or text_of('status_text', status)}"
    if status == _MEMORY:
        raise MemoryError(text)
    error = FileError(text) if status == _IO else InputError(text)
    error.status = status
    raise error


def attempt(subject: str, name: str, *arguments: Any) -> None:
    """Calls a function that returns a status."""
    check(call(name, c_int32, *arguments), subject)


def attempt_with_error(subject: str, name: str, *arguments: Any) -> None:
    """The same for one whose last parameter is a swv_error."""
    error = _structs.swv_error()
    status = call(name, c_int32, *arguments, ctypes.byref(error))
    check(status, subject, decode(error.message))


def parse(name: str, text: str, role: str, choices: str) -> int:
    """The value that a function such as swv_engine_parse reads from a name."""
    value = c_int32()
    status = call(name, c_int32, ctypes.byref(value), encode(text, role))
    check(status, f"{role} {text!r}", f"{text_of('status_text', status)}; use {choices}")
    return value.value


class Handle:
    """Something that the library makes in `out`, and that is freed with the last reference to it.

    The scenes that it `needs` stay alive until then, even among garbage that goes all at once.
    """

    def __init__(self, free: str, *needs: Handle) -> None:
        pointer = self._as_parameter_ = ctypes.c_void_p()
        self.out = ctypes.byref(pointer)
        weakref.finalize(self, lambda _: call(free, None, pointer), needs).atexit = False
