from functools import partial
from io import BytesIO
from unittest.mock import patch

from summarizer.readers import InputFile, read_documents, versions


def test_files_of_one_name_are_not_each_compared_with_all_the_others():
    texts = [f"Story {number} ran.".encode() for number in range(50)] * 2
    files = [InputFile(f"{place}/story.txt", partial(BytesIO, text)) for place, text in enumerate(texts)]
    with patch.object(versions, "document", wraps=versions.document) as comparing:
        documents = read_documents(files)
    assert [document.id for document in documents] == ["story", *(f"story-{number}" for number in range(2, 51))]
    assert comparing.call_count <= 2 * len(files)
