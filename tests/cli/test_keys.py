from typer.testing import CliRunner

from orthocall.cli import app as command
from orthocall.server.auth.keys import find_caller
from tests.servers import environment_for


def test_an_operator_makes_lists_and_revokes_a_projects_first_key(service):
    def keys(*arguments):
        return CliRunner().invoke(command, ["keys", *arguments], env=environment_for(service.settings))

    secret = keys("create", "Wheat lab", "--role", "admin", "--project", "wheat").stdout.strip()
    assert find_caller(service.database, secret)[2:] == ("Wheat lab", "admin")
    _, row = keys("list", "--project", "wheat").stdout.splitlines()
    _, prefix, *rest = row.split("\t")
    assert secret.startswith(prefix) and rest == ["wheat", "admin", "Wheat lab", "-", "-"]
    assert keys("revoke", prefix).exit_code == 0
    assert find_caller(service.database, secret) is None
    assert keys("revoke", "999999").exit_code == keys("create", "late", "--expires", "2001-01-01").exit_code == 1
