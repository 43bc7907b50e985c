"""Speed and accuracy beside peers. Run by `make speed` and `make accuracy`, outside CI."""
