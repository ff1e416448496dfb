"""The paper's definitions, one token and one subset at a time. It shares no code with the system."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product

from tests.summarizer.systems.wpdv.generated import tagged


def mapped(value, *lower_bounds):
    return max(bound for bound in lower_bounds if bound <= value)


def distance(sentences):
    return mapped(min(sentences), 0, 1, 2, 4, 8, 16) if sentences else "none"


def place(index, length):
    if length > 6:
        return "start" if index < 3 else "end" if index >= length - 3 else "middle"
    return "start" if index < length / 2 else "end"


def cases(document, collection):
    """For each sentence, each token's features. A feature has a list of values: two where it is overloaded."""
    sentences = tagged(document)
    flat = [(word, number) for number, sentence in enumerate(sentences) for word, _ in sentence]
    texts = [[word for sentence in tagged(each) for word, _ in sentence] for each in collection]
    here = 0
    for number, sentence in enumerate(sentences):
        words, tags = ([None, None, *column, None, None] for column in zip(*sentence, strict=True))
        found = []
        for index, (word, tag) in enumerate(sentence):
            places = [at for at, (other, _) in enumerate(flat) if other == word]
            occurrences = sum(text.count(word) for text in texts)
            where_found = Fraction(occurrences, sum(len(text) for text in texts if word in text))
            overall = Fraction(occurrences, sum(map(len, texts)))
            frequency = mapped(len(places), 1, 2, 6, 11, 21)
            spread = mapped(len({at * 7 // len(flat) for at in places}), 1, 2, 4, 7)
            values = {
                "token": word,
                "previous-token": words[index + 1],
                "next-token": words[index + 3],
                "sentence-length": mapped(len(sentence), 1, 2, 3, 4, 5, 11, 21),
                "token-position": place(index, len(sentence)),
                "tag": tag,
                "previous-tag": tags[index + 1],
                "next-tag": tags[index + 3],
                "frequency": frequency,
                "token-length": mapped(len(word), 1, 2, 3, 4, 5, 11, 21),
                "spread": spread,
                "previous-distance": distance([number - flat[at][1] for at in places if at < here]),
                "next-distance": distance([flat[at][1] - number for at in places if at > here]),
                "token-distribution": (frequency, spread, min(4, math.floor(math.log(where_found / overall)))),
                "relative-frequency": mapped(Fraction(len(places), len(flat)) / where_found, 0, 0.5, 1.5, 2, 4, 8),
                "sentence-position": mapped(number + 1, 1, 2, 4, 8, 16, 32),
            }
            contexts = [("ending", *tags[index : index + 3]), ("starting", *tags[index + 2 : index + 5])]
            found.append({name: [value] for name, value in values.items()} | {"tag-context": contexts})
            here += 1
        yield found


def subsets(case, features):
    for size in range(len(features) + 1):
        for names in combinations(features, size):
            yield from ((names, values) for values in product(*(case[name] for name in names)))


def train(topics, collection, features):
    seen = defaultdict(Counter)
    for topic in topics:
        picks = {pick.key for reference in topic.references for pick in reference.picks}
        for document in topic.documents:
            for sentence, tokens in zip(document.body, cases(document, collection), strict=True):
                for case in tokens:
                    for subset in subsets(case, features):
                        seen[subset][(document.id, sentence.number) in picks] += 1
    return seen


def probabilities(case, seen, parameters):
    """P(class), for the classes True (extract) and False."""
    mass = seen[(), ()]
    votes = Counter()
    for subset in subsets(case, parameters.features):
        if seen[subset].total() >= parameters.threshold:
            weighted = {label: seen[subset][label] / mass[label] for label in (True, False)}
            for label in weighted:
                votes[label] += parameters.b ** len(subset[0]) * weighted[label] / sum(weighted.values())
    return {label: vote / votes.total() for label, vote in votes.items()}


def scores(topic, training, parameters, known_in_training=True):
    """Each token's P(extract), and each sentence's share of the decisive votes."""
    collection = {document for each in (topic, *training) for document in each.documents}
    earlier = {document for each in training for document in each.documents}
    seen = train(training, collection if known_in_training else earlier, parameters.features)
    tokens, sentences = [], []
    for document in topic.documents:
        for sentence in cases(document, collection):
            each = [probabilities(case, seen, parameters) for case in sentence]
            total = {c: sum((p[c] - 0.5) ** parameters.d for p in each if p[c] > 0.5) for c in (True, False)}
            tokens += [p[True] for p in each]
            sentences.append(total[True] / sum(total.values()) if any(total.values()) else 0.5)
    return tokens, sentences
