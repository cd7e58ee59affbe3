from table.conftest import address, reused_postgresql, reused_sqlite, storage  # noqa: F401
