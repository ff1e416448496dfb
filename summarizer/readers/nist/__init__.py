"""The formats of DUC, TAC and TREC."""
