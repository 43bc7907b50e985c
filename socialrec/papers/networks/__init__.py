"""The experiments of the chapters on the data and on the algorithms."""
