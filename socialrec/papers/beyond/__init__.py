"""Beyond the papers: a fair comparison of their models, and a stronger one."""
