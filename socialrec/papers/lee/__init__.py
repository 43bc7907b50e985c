"""The experiments of Lee et al.: user groups, searches, Tables 2–5 and Figs. 4–7."""
