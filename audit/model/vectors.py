"""Vectors as short text, for answers that are stored as JSON."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray


def packed(vector: NDArray[Any]) -> str:
    return base64.b64encode(vector.astype("<f4").tobytes()).decode()


def unpacked(text: str) -> NDArray[np.float64]:
    return np.frombuffer(base64.b64decode(text), "<f4").astype(np.float64)
