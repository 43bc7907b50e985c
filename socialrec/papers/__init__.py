"""What only the book needs: the papers' protocols, published numbers, stored results and figures."""
