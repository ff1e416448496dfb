from summarizer.corpus import Budget, Kind
from summarizer.readers import read_collection
from summarizer.samples import aclsum_files, duc_sample_archive
from tests.summarizer.readers.examples import read


def test_aclsum_has_an_extract_and_an_abstract_for_each_paper():
    reading = read_collection(aclsum_files())
    assert (reading.report.topics, reading.report.warnings, reading.nist) == (250, [], False)
    for topic in reading.topics:
        (extract,), (abstract,) = topic.references_of(Kind.EXTRACT), topic.references_of(Kind.ABSTRACT)
        assert extract.budget == abstract.budget == Budget(100)
        assert topic.text_of(extract.picks) == extract.text


def test_the_duc_sample_is_whole_and_always_the_same():
    reading = read({"sample.zip": duc_sample_archive()})
    report = reading.report
    assert duc_sample_archive() == duc_sample_archive()
    assert (report.topics, report.documents, report.extracts, report.abstracts) == (6, 19, 24, 62)
    assert all("README" in warning for warning in report.warnings)
    for topic in reading.topics:
        for extract in topic.references_of(Kind.EXTRACT):
            assert topic.text_of(extract.picks) == extract.text
            assert abs(len(extract.text.split()) - extract.budget.size) <= 15
