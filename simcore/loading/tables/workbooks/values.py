"""How the value in a cell is written as text, alike for every kind of workbook."""

import datetime


def written(value: object) -> str:
    """The value without its number format: 0.3, TRUE, 2024-05-01."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel's own precision.
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)
