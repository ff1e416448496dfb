"""The readers. A new one is one file and one line here, or an entry point in the group `sumlab.readers`."""

from summarizer.readers.base import Reader
from summarizer.registry import Registry

# Each file goes to the first reader that recognises it.
READERS: Registry[type[Reader]] = Registry(
    "format",
    "sumlab.readers",
    {
        "duc-sums": "summarizer.readers.nist.sums:SumReader",
        "newswire": "summarizer.readers.nist.newswire:NewswireReader",
        "aclsum": "summarizer.readers.own.aclsum:AclSumReader",
    },
)
