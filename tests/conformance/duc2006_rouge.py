"""NIST's own ROUGE run for DUC 2006."""

import re

FLAGS = "-n 4 -w 1.2 -m -2 4 -u -c 95 -r 1000 -f A -p 0.5 -t 0 -a -d"
PEERS, MODELS, OUTPUT = "NISTeval2/ROUGE/peers", "NISTeval/ROUGE/models", "NISTeval2/ROUGE/rougejk.m.out"


def nist_arguments(corpus, folder):
    """Writes NIST's configuration into the folder, with its roots pointed at the corpus."""
    xml = (corpus / "NISTeval/ROUGE/rougejk.in").read_text()
    for tag, root in (("PEER-ROOT", PEERS), ("MODEL-ROOT", MODELS)):
        xml = re.sub(f"<{tag}>[^<]*", f"<{tag}>{corpus / root}", xml)
    (folder / "rougejk.in").write_text(xml)
    return [*FLAGS.split(), str(folder / "rougejk.in")]
