import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from orthocall.server.db.database import Database
from orthocall.server.db.migrate import migrate
from orthocall.server.db.requirements import UnsuitableDatabaseError
from orthocall.server.tables import is_ours, metadata


def test_the_migration_builds_the_tables_that_the_code_declares(service):
    with service.database.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_ours})
        assert compare_metadata(context, metadata) == []


def test_processes_that_start_together_do_not_race(start_process):
    processes = [start_process("keys", "create", name) for name in "abc"]
    for process in processes:
        assert process.process.wait(120) == 0, process.log


def test_a_newer_database_is_refused(settings):
    database = Database(settings)
    migrate(database)
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnsuitableDatabaseError, match="newer version of Orthocall"):
        migrate(database)
    database.engine.dispose()
