"""`orthocall keys`. It works on the database itself, so that an operator can make a project's first key."""

from datetime import datetime
from typing import Annotated, Literal

import typer

from orthocall.cli.operator import open_database, stop

OPERATOR = "the operator"
app = typer.Typer(no_args_is_help=True, help="Make, list and revoke keys. Needs the server's database settings.")


def _check_name(name: str | None) -> str | None:
    if name is not None and not (0 < len(name) <= 200 and name.isprintable()):
        raise typer.BadParameter("must be 1 to 200 printable characters")
    return name


@app.command()
def create(
    name: Annotated[str, typer.Argument(callback=_check_name, help="Who or what will use the key.")],
    role: Annotated[Literal["read", "submit", "review", "admin"], typer.Option(help="What it may do.")] = "read",
    project: Annotated[str, typer.Option(callback=_check_name, help="Made if it is new.")] = "default",
    expires: Annotated[datetime | None, typer.Option(help="When it ends, in UTC.")] = None,
) -> None:
    """Make a key and print it. It cannot be shown again."""
    from orthocall.errors import InputError
    from orthocall.server.auth.keys import create_key, ensure_project

    with open_database() as database, database.writing() as connection:
        try:
            key = create_key(connection, ensure_project(connection, project), name, role, OPERATOR, expires)
        except InputError as error:
            stop(str(error))
    typer.echo(f"Made key {key['id']}, with the {role} role in project {project}, in {database.url}.", err=True)
    typer.echo(key["key"])


@app.command("list")
def list_keys(
    project: Annotated[str | None, typer.Option(callback=_check_name, help="Only this project's.")] = None,
) -> None:
    """List keys, as tab-separated columns."""
    from orthocall.server.auth.keys import KEYS
    from orthocall.server.auth.tables import keys, projects

    query = KEYS if project is None else KEYS.where(projects.c.name == project)
    with open_database() as database, database.connect() as connection:
        rows = connection.execute(query.order_by(keys.c.id)).all()
    columns = ("id", "prefix", "project", "role", "name", "expires_at", "revoked_at")
    typer.echo("\t".join(columns))
    for row in rows:
        typer.echo("\t".join(_cell(getattr(row, column)) for column in columns))


@app.command()
def revoke(key: Annotated[str, typer.Argument(callback=_check_name, help="Its id, its prefix or the key.")]) -> None:
    """End a key at once, with its browser sign-ins."""
    from orthocall.server.auth.keys import digest_secret, revoke_keys
    from orthocall.server.auth.revocations import share_revocations
    from orthocall.server.auth.tables import keys
    from orthocall.server.settings import Settings

    which = (keys.c.prefix == key) | (keys.c.digest == digest_secret(key))
    if key.isdecimal() and len(key) < 18:
        which |= keys.c.id == int(key)
    with open_database() as database:
        with database.writing() as connection:
            if not revoke_keys(connection, which, OPERATOR):
                stop("There is no such key. See `orthocall keys list`.")
        share_revocations(database, Settings())
    typer.echo("The key is revoked.", err=True)


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    text = "-" if value is None else str(value)
    return text if text.isprintable() else repr(text)
