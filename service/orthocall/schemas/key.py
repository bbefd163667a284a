from datetime import datetime
from typing import Annotated, Literal, NamedTuple, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.fields import Name

# Each role may do all that those before it may.
KeyRole = Literal["read", "submit", "review", "admin"]


class Caller(NamedTuple):
    """Who is asking. Every query made for them is confined to `project_id`."""

    key_id: int
    project_id: int
    name: str
    role: KeyRole


@with_config(ConfigDict(extra="forbid", json_schema_extra={"examples": [{"name": "LIMS", "role": "submit"}]}))
class KeyRequest(TypedDict):
    name: Annotated[Name, Field(description="Who or what will use it. The history records this name.")]
    role: KeyRole
    expires_at: NotRequired[Annotated[datetime | None, Field(description="In UTC, unless it names a zone.")]]


class Key(TypedDict):
    id: int
    project: str
    name: str
    role: KeyRole
    prefix: Annotated[str | None, Field(description="How the key starts. Null for `ORTHOCALL_API_KEY`.")]
    created_at: datetime
    created_by: str
    expires_at: datetime | None
    revoked_at: datetime | None


class NewKey(Key):
    key: Annotated[str, Field(description="Shown only now: the server keeps just its hash.")]
