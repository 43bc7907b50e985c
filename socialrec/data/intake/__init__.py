"""The stages behind ``read`` and ``Dataset.from_frames``: text, rows, header, columns, values."""
