"""Transactions take turns, so they cannot deadlock or act on a stale read; and a NUL in text is no error."""

import re
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.types.json import JsonbDumper
from psycopg.types.string import StrDumperUnknown

TURN = 0x53554D4C01  # an advisory lock's number
ESCAPED_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")
# Neither a frozen process nor a host that has vanished may keep its turn.
SESSION = """
    SET idle_in_transaction_session_timeout = '120s'; SET tcp_user_timeout = '30s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4
"""


class TextWithoutNul(StrDumperUnknown):
    def dump(self, text: str) -> Any:
        return super().dump(text.replace("\0", "\ufffd"))


class JsonWithoutNul(JsonbDumper):
    def dump(self, value: Any) -> bytes:
        return ESCAPED_NUL.sub(rb"\1\\ufffd", super().dump(value) or b"")


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection:
        patience = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 4}
        connection = super().get_new_connection(patience | conn_params)
        connection.adapters.register_dumper(str, TextWithoutNul)
        connection.adapters.register_dumper(psycopg.types.json.Jsonb, JsonWithoutNul)
        connection.execute(SESSION)
        connection.commit()
        return connection

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if autocommit:
            return
        with self.wrap_database_errors:
            try:
                self.connection.execute("SELECT pg_advisory_xact_lock(%s)", [TURN])
            except BaseException:
                self.close()  # Django does not know that a transaction has begun
                raise
