"""Names that some format would take for a formula, markup or a command."""

HOSTILE = (
    *("=1+1", "<a href=x>", "50%_\\x", "[1]", "a|b", "привет 世界"),
    *("</script><img src=x>", "%{x} $1$ &amp;", '*a* `b` ~c^ #{ "d" --'),
)
