"""Numbers that the papers publish. They are for comparison only: nothing is tuned toward them."""

from importlib.resources import files

import pandas as pd


def published(name: str) -> pd.DataFrame:
    """The published numbers in the file ``name``.csv of this folder, such as "lee-tables"."""
    with (files(__name__) / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file)
