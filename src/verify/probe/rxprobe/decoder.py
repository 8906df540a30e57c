"""A backend's token masks, over a vocabulary of the 256 bytes and an end token."""

from __future__ import annotations

import abc
from collections.abc import Hashable

END_TOKEN = 256
VOCABULARY = [bytes([byte]) for byte in range(END_TOKEN)] + [b"<|end|>"]


class Decoder(abc.ABC):
    """One compiled constraint. A backend supplies three steps; the rest works on prefixes.

    A text counts as emitted only if each byte is in the mask and is then taken, as in a server.
    """

    def __init__(self) -> None:
        self._fed = b""
        self._masks: dict[bytes, int] = {}

    @abc.abstractmethod
    def next_mask(self) -> int:
        """The tokens allowed now, one bit each."""

    @abc.abstractmethod
    def feed(self, byte: int) -> bool:
        """Takes a token, or returns False and stays put."""

    @abc.abstractmethod
    def rewind(self, count: int) -> None:
        """Takes back the last `count` tokens."""

    def identity(self, prefix: bytes) -> Hashable | None:  # noqa: ARG002
        """Equal for emitted prefixes with the same future; None if the backend hides its state."""
        return None

    def mask(self, prefix: bytes) -> int:
        """The tokens allowed after `prefix`, all of whose bytes were allowed in their turn."""
        mask = self._masks.get(prefix)
        if mask is None:
            mask = self._masks[prefix] = self.next_mask() if self.seek(prefix) else 0
        return mask

    def extend(self, prefix: bytes, more: bytes) -> bytes | None:
        """`prefix + more` if the masks allow it."""
        for byte in more:
            if not self.mask(prefix) >> byte & 1:
                return None
            prefix += VOCABULARY[byte]
        return prefix

    def finishes(self, prefix: bytes, more: bytes) -> bool:
        """Whether `more` and then the end token may follow `prefix`."""
        whole = self.extend(prefix, more)
        return whole is not None and bool(self.mask(whole) >> END_TOKEN & 1)

    def seek(self, prefix: bytes) -> bool:
        """Puts the backend just after `prefix`; False if it refuses a byte on the way."""
        shared = min(len(self._fed), len(prefix))
        while not prefix.startswith(self._fed[:shared]):
            shared -= 1
        if shared < len(self._fed):
            self.rewind(len(self._fed) - shared)
        while shared < len(prefix) and self.feed(prefix[shared]):
            shared += 1
        self._fed = prefix[:shared]
        return shared == len(prefix)
