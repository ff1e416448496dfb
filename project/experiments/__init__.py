"""Experiments: groups of runs that answer one question, and the reproduction of the two papers."""
