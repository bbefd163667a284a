"""Run by `orthocall.migrate`, on its connection and inside its transaction."""

from alembic import context

from orthocall.server.tables import is_ours, metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    include_name=is_ours,
    transactional_ddl=True,
    render_as_batch=True,
)
context.run_migrations()
