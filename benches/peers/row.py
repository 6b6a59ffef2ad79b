"""The one row of figures that every script here prints, as a line of JSON."""

import json


def report(
    work: str,
    ours: float,
    peer: float,
    peer_name: str,
    unit: str,
    target: float | None,
    note: str,
) -> None:
    """A unit with a slash is a rate, and any other a cost. A ratio above 1 favours hikifuda."""
    ratio = ours / peer if "/" in unit else peer / ours
    row = {
        "work": work,
        "ours": float(f"{ours:.4g}"),
        "peer": float(f"{peer:.4g}"),
        "peer_name": peer_name,
        "unit": unit,
        "ratio": round(ratio, 2),
        "target": target,
        "note": note,
    }
    print(json.dumps(row, ensure_ascii=False), flush=True)
