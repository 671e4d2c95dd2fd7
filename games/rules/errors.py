"""The released address of `Illegal`."""

from core.refusals import Illegal

__all__ = ["Illegal"]
