"""The pages of experiments, and those of reproductions."""
