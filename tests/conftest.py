import gc

gc.set_threshold(100_000)  # as the command does: checking a game makes many small objects, and hardly any garbage
