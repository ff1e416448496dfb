"""Speed beside the peers. Run each from the top folder, as in `python -m benchmarks.rouge`."""
