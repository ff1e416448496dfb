from summarizer.corpus import Budget, Kind, Peer, Reference, Topic
from summarizer.tasks import Unit, task_topics
from tests.topics import document

DOCUMENTS = (document("a", "one two three", "four five", "six"), document("b", "seven"))


def authors(topics, unit, budget):
    return {topic.id: [r.author for r in topic.references] for topic in task_topics(topics, unit, budget)}


def test_a_task_keeps_the_references_of_its_unit_and_length():
    lengths = {"any": None, "short": Budget(50), "long": Budget(100), "2004": Budget(665, in_bytes=True)}
    references = [Reference(author, Kind.ABSTRACT, "text", length) for author, length in lengths.items()]
    topics = [Topic("t", DOCUMENTS, (*references, Reference("of b", Kind.ABSTRACT, "text", document="b")))]
    assert authors(topics, Unit.TOPIC, Budget(50)) == {"t": ["any", "short"]}
    assert authors(topics, Unit.TOPIC, Budget(100)) == {"t": ["any", "long", "2004"]}
    assert authors(topics, Unit.TOPIC, Budget(660, in_bytes=True)) == {"t": ["any"]}
    assert authors(topics, Unit.DOCUMENT, Budget(50)) == {"t/a": [], "t/b": ["of b"]}


def test_a_system_that_gave_only_scores_gets_the_best_sentences_that_fit():
    peer = Peer("mine", ranking=(("a", 1, 0.5), ("a", 2, 0.9), ("a", 3, 0.1)))
    (topic,) = task_topics([Topic("t", DOCUMENTS, peers=(peer,))], Unit.TOPIC, Budget(3))
    assert topic.summary_by(topic.peers[0]).text == "four five\nsix"


def test_a_single_document_is_asked_what_its_topic_is():
    topic = Topic("t", DOCUMENTS, title="Dams", query="Why?", granularity="specific")
    units = task_topics([topic], Unit.DOCUMENT, None)
    assert {(unit.question, unit.granularity, unit.group) for unit in units} == {("Dams\nWhy?", "specific", "t")}
