"""How many digits of a score are stored."""

from collections.abc import Collection


def rounded(value: float) -> float:
    """Five decimals are past float32's noise, and keep a baseline short."""
    return round(float(value), 5) + 0.0


def rounding_error(probabilities: Collection[float], fewest_decimals: int = 2) -> float:
    """How far each may be from its true value, if a service rounded them to five decimals or fewer."""
    for decimals in range(fewest_decimals, 6):
        # They may have been through float32.
        if all(abs(one - round(one, decimals)) <= one * 1e-7 + 1e-20 for one in probabilities):
            return 0.5 / 10.0**decimals
    return 0.0
