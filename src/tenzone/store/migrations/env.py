"""Alembic runs this, on the connection that `Database` has opened and locked."""

from alembic import context

from tenzone.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
