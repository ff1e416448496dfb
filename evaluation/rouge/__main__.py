import sys

from evaluation.rouge.command import main

sys.exit(main(sys.argv[1:]))
