"""The processes behind `sumlab serve` and `sumlab worker`."""
