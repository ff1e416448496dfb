"""Generated texts and flags must give the script's output, character for character."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from evaluation.rouge.command import main
from summarizer.language import stems
from summarizer.language.stopwords import STOP_WORDS
from tests.perl_rouge import RELEASE, perl_rouge

WORDS = (
    "the a of was Cats cat dog dogs ran running studied studies children child better well movement comics "
    "x y z 3.50 U.S. well-known don't $5 - ... café <unk> &amp; _ 0"
)
SPACES = [b" "] * 20 + [b"  ", b"\t", b"\n", b"\n", b"\n", b"\r\n", b"\n\n", b"\n ", b" \n", b"\xa0", b"\x0b", b"\x1c"]
LINES = {
    "SPL": [b"%s"],
    "SEE": [
        b'<a name="1">[1]</a> <a href="#1" id=1>%s</a>',
        b'<a size="9" name="12">[12]</a>  <a href="#12" id=12>%s',
        b' <a name="1">[1]</a> <a href="#1" id=1>%s</a>',
    ],
    "ISI": [b'<S SNTNO="1">%s</S>', b'<S SNTNO="2,a">%s</S> x', b'<S SNTNO="3">%s'],
}
FLAGS = [
    ["", "-n 1", "-n 2", "-n 4", "-n 6"],
    ["", "-w 1.2", "-w 1.2", "-w 2", "-w 1", "-w 0.50"],
    ["", "-2 4 -u", "-2 4 -U", "-2 -1 -U", "-2 0", "-2 1 -u -U"],
    ["", "-m", "-m"],
    ["", "", "-s"],
    ["", "", "-l 7", "-l 20", "-b 25", "-b 90"],
    ["", "-f A", "-f B"],
    ["", "-p 0", "-p 0.2", "-p 1"],
    ["", "", "", "-t 1", "-t 2"],
    ["", "-c 90", "-c 99.5", "-c 100"],
    ["-r 1", "-r 10", "-r 37", "-r 100"],
]


def write_text(name, rng, layout):
    """The first sentence gives every model a word, without which the script dies."""
    words = rng.sample(WORDS.encode().split(), rng.choice([3, 8, 30]))
    text = b"".join(rng.choice(words) + rng.choice(SPACES) for _ in range(rng.choice([0, 1, 5, 20, 70])))
    lines = [rng.choice(LINES[layout]) % line for line in text.split(b"\n")]
    opening = [LINES[layout][0] % b"dog"] if name.startswith("m") else []
    Path(name).write_bytes(b"\n".join(opening + lines))
    return name


def write_configuration(rng):
    """Returns the arguments that name it."""
    layout = rng.choice(["SPL", "SPL", "SEE", "ISI"])
    names = [rng.choice(["{}", "d{}"]).format(number) for number in range(rng.choice([2, 4, 12]))]
    models = {name: [write_text(f"m{name}.{m}", rng, layout) for m in range(rng.randint(1, 4))] for name in names}
    if rng.random() < 0.5:
        lines = [" ".join([write_text(f"p{name}", rng, layout), *models[name]]) for name in names]
        Path("list").write_text("# a comment\n\n" + "\n".join(lines))
        return ["-z", layout, "list"]
    xml = ""
    for name in names:
        peers = [f'<P ID="{p}">{write_text(f"p{name}.{p}", rng, layout)}</P>' for p in rng.sample(["2", "10", "A"], 2)]
        listed = [f'<M ID="{rng.random()}">{model}</M>' for model in models[name]]
        xml += (
            f'<EVAL ID="{name}"><PEER-ROOT>\n.\n</PEER-ROOT><MODEL-ROOT>.</MODEL-ROOT><INPUT-FORMAT TYPE="{layout}"/>'
            f"<PEERS>{''.join(peers)}</PEERS><MODELS>{''.join(listed)}</MODELS></EVAL>"
        )
    Path("config.xml").write_text(f"<ROUGE-EVAL>{xml}</ROUGE-EVAL>")
    return ["-a", "config.xml"]


@pytest.mark.parametrize("seed", range(30))
def test_generated_evaluations(seed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(seed)
    arguments = ["-d", *" ".join(map(rng.choice, FLAGS)).split(), *write_configuration(rng)]
    expected = perl_rouge(arguments)
    assert main(arguments) == 0
    assert capsys.readouterr().out == expected, arguments


@pytest.mark.parametrize(
    "flags", ["-a -c 95 -b 665 -m -n 4 -w 1.2", "-n 4 -x -m -l 100 -p 0.5 -r 1000 -f A -t 0 -a -d"]
)
def test_the_flags_of_duc_2004(flags, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(0)
    for name in "abc":
        Path(name).write_text("\n".join(" ".join(rng.choices(WORDS.split(), k=20)) for _ in range(9)))
    Path("list").write_text("a b c\nb a c\nc a b\n")
    arguments = [*flags.split(), "-z", "SPL", "list"]
    assert main(arguments) == 0
    assert capsys.readouterr().out == perl_rouge(arguments)


def test_stems_and_stop_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(0)
    roots = "b y ay hop hopp fil fall rat gener conform sky oy 19 ee posit add tr geo buzz controll"
    endings = (
        "s ies sses ss eed ed ing y e at bl iz ational tional enci anci izer bli alli entli eli ousli ization ation "
        "ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize iciti ical ful ness al ance "
        "ence er ic able ible ant ement ment ent sion tion ion ou ism ate iti ous ive ize ly"
    )
    words = [rng.choice(roots.split()) + "".join(rng.choices(endings.split(), k=n % 3 + 1)) for n in range(9000)]
    irregular = "".join(path.read_text() for path in sorted(RELEASE.glob("data/*/*.exc")))
    text = " ".join([*words, *sorted(STOP_WORDS), irregular.replace("\n", " "), "first last name"])
    Path("peer").write_text(text)
    Path("model").write_text("word")
    Path("list").write_text("peer model")
    debugging = perl_rouge(["-n", "1", "-x", "-m", "-s", "-v", "-r", "1", "-z", "SPL", "list"])
    tally = re.search(r"\*\*\*P peer\n.*\n(.*)", debugging)[1].split("|")
    expected = {stem: int(count) for stem, count in zip(tally[::2], tally[1::2], strict=True) if stem != "_cn_"}
    assert Counter(stems.content_stems(text)) == expected
