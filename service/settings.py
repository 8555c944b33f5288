"""Settings, read from `NEURODRILL_*` environment variables. docs/server.md describes each."""

import re
from ipaddress import IPv4Network, IPv6Network
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from service import database_urls
from service.errors import Invalid
from service.models import reason

SignUpMode = Literal["open", "code", "closed"]

SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
"""By scheme: STARTTLS, TLS from the start, and no TLS."""


def _file_in_data_directory() -> str:
    return database_urls.of_file(user_data_path("neurodrill", appauthor=False) / "neurodrill.db")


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
    sign_up: Annotated[SignUpMode, BeforeValidator(_lower)] = "open"
    smtp_url: SecretStr | None = None
    mail_from: str | None = None
    token_idle_days: int = Field(default=90, ge=1, le=400)
    rate_limits: bool = True
    trusted_proxies: Annotated[
        list[IPv4Network | IPv6Network], NoDecode, BeforeValidator(_split)
    ] = []
    cors_origins: Annotated[list[_Origin], NoDecode, BeforeValidator(_split)] = []
    metrics_token: Annotated[SecretStr, Field(min_length=16)] | None = None

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password or re.search("[?#]", str(url))):
            raise ValueError(
                "Give only the web client's address, such as https://drill.example.com"
            )
        return url

    @field_validator("smtp_url")
    @classmethod
    def _check_smtp_url(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if secret and not _is_smtp_url(secret.get_secret_value()):
            raise ValueError(
                "Use smtp://user:password@host:port, or smtps:// or smtp+plain://, "
                "and percent-encode any punctuation in the password"
            )
        if secret and not info.data.get("public_url"):
            raise ValueError("Also set NEURODRILL_PUBLIC_URL, for the links in mail")
        return secret

    @field_validator("mail_from")
    @classmethod
    def _check_mail_from(cls, sender: str | None, info: ValidationInfo) -> str | None:
        address = r"[\w.+-]+@[\w.-]+"
        needed = sender or info.data.get("smtp_url")
        if needed and not re.fullmatch(rf"{address}|[\w .'-]+ <{address}>", sender or ""):
            raise ValueError("Give the sender of mail, such as Neurodrill <drill@example.com>")
        return sender


def _is_smtp_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        extra = url.path.strip("/") or url.query or url.fragment
        return url.scheme in SMTP_PORTS and bool(url.hostname) and url.port != 0 and not extra
    except ValueError:  # whose message may quote the password
        return False


def from_environment() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]  # without its input, which may be a secret
        raise Invalid(f"NEURODRILL_{str(first['loc'][0]).upper()}: {reason(first)}.") from None
