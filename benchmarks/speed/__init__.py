"""Speed and memory, beside the literal equations and the peers. Its tables fill the performance page."""
