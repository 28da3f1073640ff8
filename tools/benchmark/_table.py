"""Writing Markdown tables a line at a time."""


def line(*cells: object) -> str:
    """Return one line of a table."""
    return f"| {' | '.join(map(str, cells))} |"


def header(*names: str) -> str:
    """Return the two lines that open a table."""
    return f"{line(*names)}\n{'|---' * len(names)}|"


def duration(seconds: float) -> str:
    """Write a time with three digits."""
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def verdict(met: bool) -> str:
    """Say whether a target holds, so that a miss stands out."""
    return "met" if met else "**missed**"
