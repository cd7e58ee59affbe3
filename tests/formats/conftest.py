from table.conftest import address  # noqa: F401
