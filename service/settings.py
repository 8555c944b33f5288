"""Settings, read from `NEURODRILL_*` environment variables. docs/server.md describes each."""

from ipaddress import IPv4Network, IPv6Network
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    StringConstraints,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL

from service.errors import Invalid
from service.models import reason


def _file_in_data_directory() -> str:
    path = user_data_path("neurodrill", appauthor=False) / "neurodrill.db"
    return URL.create("sqlite", database=str(path)).render_as_string()


def _split(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.strip().lower().rstrip("/") if isinstance(value, str) else value


_Origin = Annotated[
    str, StringConstraints(pattern=r"^[a-z][a-z0-9+.-]*://[^/*\s]+$"), BeforeValidator(_lower)
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEURODRILL_", env_ignore_empty=True)

    database_url: str = Field(default_factory=_file_in_data_directory, repr=False)
    public_url: HttpUrl | None = None
    sign_up: Annotated[Literal["open", "code", "closed"], BeforeValidator(_lower)] = "open"
    smtp_url: SecretStr | None = None
    mail_from: str | None = None
    token_idle_days: int = Field(default=90, ge=1, le=400)
    rate_limits: bool = True
    trusted_proxies: Annotated[
        list[IPv4Network | IPv6Network], NoDecode, BeforeValidator(_split)
    ] = []
    cors_origins: Annotated[list[_Origin], NoDecode, BeforeValidator(_split)] = []
    metrics_token: Annotated[SecretStr, Field(min_length=16)] | None = None


def from_environment() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]  # without its input, which may be a secret
        raise Invalid(f"NEURODRILL_{str(first['loc'][0]).upper()}: {reason(first)}.") from None
