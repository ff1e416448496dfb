"""The two papers: the `data` they need, the `parts` to run, and our tables beside the `published` ones."""
