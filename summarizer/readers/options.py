"""What the person loading files may have to say about them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from summarizer.corpus import Budget


class ReadOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    document_column: str = Field(default="", description="JSON Lines and CSV: the column that holds the documents.")
    summary_column: str = Field(default="", description="JSON Lines and CSV: the column that holds the summaries.")
    id_column: str = Field(default="", description="JSON Lines and CSV: the column that names the topic.")
    query_column: str = Field(default="", description="JSON Lines and CSV: the column that holds the question.")
    system: str = Field(default="", description="The name of the system whose output this is, if the files give none.")
    words: int | None = Field(default=None, gt=0, description="The length in words of summaries that state none.")
    aspect: Literal["challenge", "approach", "outcome"] = Field(
        default="outcome", description="ACLSum: the aspect of each paper whose highlights and summary to load."
    )

    @property
    def budget(self) -> Budget | None:
        return Budget(self.words) if self.words else None
