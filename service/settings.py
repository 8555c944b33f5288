"""Settings, read from `NEURODRILL_*` environment variables."""

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL


def _file_in_data_directory() -> str:
    path = user_data_path("neurodrill", appauthor=False) / "neurodrill.db"
    return URL.create("sqlite", database=str(path)).render_as_string()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEURODRILL_", env_ignore_empty=True)

    database_url: str = Field(default_factory=_file_in_data_directory)
