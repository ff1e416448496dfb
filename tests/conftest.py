import os

from hypothesis import settings

os.environ["OMP_NUM_THREADS"] = "1"  # as in Sumlab's own processes: tests run side by side

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
