coupling = 0.3
length = 30
fewest = 6
DATASETS = ["ciao"]
