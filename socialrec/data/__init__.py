"""Datasets: reading, downloading, generating and splitting them."""
