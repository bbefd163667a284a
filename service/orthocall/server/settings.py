"""What an operator can set, through `ORTHOCALL_*` environment variables."""

import re
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

_HOST_NAME = r"([a-z0-9_-]+\.)*[a-z][a-z0-9_-]*"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ORTHOCALL_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: SecretStr | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("orthocall", appauthor=False))
    api_key: SecretStr | None = None
    path_prefix: str = Field(default="", description="The path that a proxy serves us under.")
    stale_seconds: float = Field(default=20, gt=0, description="How long a silent worker keeps its job.")
    job_seconds: float = Field(default=60, gt=0, description="How long a small job's first try may take.")
    stall_seconds: float = Field(default=60, gt=0, description="How long an upload may stand still.")
    max_tries: int = Field(default=5, ge=1, description="How often a job is started before it is failed.")
    max_queued_jobs: int = Field(default=10_000, ge=1, description="How many unfinished jobs a project may have.")
    grace_seconds: int = Field(default=20, ge=0, description="How long each step of a shutdown may wait for work.")
    webhook_allow: Annotated[tuple[str, ...], NoDecode] = ()
    webhook_timeout_seconds: float = Field(default=15, gt=0)
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"

    @property
    def stalled_transaction_seconds(self) -> float:
        """When Postgres ends an idle transaction, so that a frozen process does not keep its locks for ever."""
        return 6 * self.stale_seconds

    @field_validator("path_prefix")
    @classmethod
    def _tidy_prefix(cls, given: str) -> str:
        prefix = f"/{given.strip('/')}".rstrip("/")
        if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*", prefix):
            raise ValueError("must be a path like /orthocall, with no scheme, host or spaces")
        return prefix

    @field_validator("webhook_allow", mode="before")
    @classmethod
    def _split_targets(cls, listed: str | Sequence[str]) -> Sequence[str]:
        entries = listed.lower().replace(",", " ").split() if isinstance(listed, str) else listed
        for entry in entries:
            if not re.fullmatch(_HOST_NAME, entry):
                try:
                    ip_network(entry)
                except ValueError:
                    raise ValueError(
                        f"{entry!r} is not a host name, an address or a network like 10.1.0.0/16"
                    ) from None
        return entries

    @field_validator("database_url")
    @classmethod
    def _check_postgres(cls, url: SecretStr | None) -> SecretStr | None:
        with suppress(ArgumentError, ValueError):
            if url is None or make_url(url.get_secret_value()).get_backend_name() in ("postgres", "postgresql"):
                return url
        raise ValueError("must be like postgresql://USER:PASSWORD@HOST/DATABASE; leave it unset for SQLite")

    @field_validator("api_key")
    @classmethod
    def _check_sendable(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not all("!" <= character <= "~" for character in key.get_secret_value()):
            raise ValueError("must be printable ASCII without spaces, to travel in a header")
        return key
