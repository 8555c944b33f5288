"""An account, and the requests that make or change one."""

import re
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from service.models import Input, Storable, text_of
from service.scheduling.entries import HIGHEST_DAILY_LIMIT
from service.settings import SignUpMode

Role = Literal["learner", "admin"]

DEVICE_KEY_PATTERN = r"^nd_[A-Za-z0-9_-]{43}$"
LONGEST_DEVICE_NAME = 60


def _email(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", text) or not text.isprintable():
        raise ValueError("Give an email address, such as ada@example.com")
    return text.lower()


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def _zone(name: str) -> str:
    if name.lower() not in _zones():
        raise ValueError("Give an IANA time zone, such as Europe/London or UTC")
    return _zones()[name.lower()]


Email = Annotated[
    str, text_of(254), Storable, AfterValidator(_email), Field(examples=["ada@example.com"])
]
Password = Annotated[
    str, StringConstraints(max_length=1024), Field(examples=["a long passphrase"], repr=False)
]
NewPassword = Annotated[Password, StringConstraints(min_length=8)]
DeviceKey = Annotated[
    str,
    StringConstraints(pattern=DEVICE_KEY_PATTERN),
    Field(
        description="Keep it, and send it when signing in again, so that others' wrong guesses "
        "cannot lock this device out. Browsers get it as a cookie.",
        examples=["nd_" + "Xk3" * 14 + "A"],
    ),
]
Zone = Annotated[
    str,
    text_of(64),
    AfterValidator(_zone),
    Field(description="An IANA time zone.", examples=["Europe/London"]),
]
Hour = Annotated[
    int, Field(ge=0, le=23, description="The local hour at which a study day starts.", examples=[4])
]
DailyLimit = Annotated[int, Field(ge=0, le=HIGHEST_DAILY_LIMIT, examples=[20])]


class SignIn(Input):
    email: Email
    password: Password
    device_name: Annotated[str, text_of(LONGEST_DEVICE_NAME), Storable] | None = Field(
        default=None, description="Otherwise it is made from `User-Agent`.", examples=["My laptop"]
    )
    device_key: DeviceKey | None = Field(default=None, repr=False)


class SignUp(Input):
    email: Email
    password: NewPassword
    timezone: Zone = "UTC"


class NewLearner(SignUp):
    join_code: Annotated[str, text_of(40), Storable] | None = Field(
        default=None, description="Also enrols the learner in its bank.", examples=[None]
    )


class AccountOptions(BaseModel):
    sign_up: SignUpMode = Field(description="With `code`, signing up needs a join code.")
    reset_by_mail: bool = Field(description="If false, an admin issues reset links.")


class PasswordChange(Input):
    current_password: Password
    new_password: NewPassword


class ResetRequest(Input):
    email: Email


class PasswordReset(Input):
    reset_token: Annotated[
        str, text_of(100), Field(description="The token in the link.", examples=["nd_Xk3"])
    ]
    password: NewPassword


class DeviceProof(BaseModel):
    email: str = Field(examples=["ada@example.com"])
    device_key: DeviceKey


class Confirmation(Input):
    password: Password


class FirstAdmin(SignUp):
    setup_token: Annotated[
        str,
        text_of(100),
        Field(description="The token in the link on the console.", examples=["nd_Xk3"]),
    ]


class Preferences(Input):
    """A field that is left out or null stays as it is."""

    timezone: Zone | None = None
    day_starts_at_hour: Hour | None = None
    new_per_day: DailyLimit | None = None
    reviews_per_day: DailyLimit | None = None
    typed_answers: bool | None = None


class Account(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int = Field(examples=[1])
    email: str = Field(examples=["ada@example.com"])
    role: Role
    timezone: str = Field(examples=["Europe/London"])
    day_starts_at_hour: Hour
    new_per_day: DailyLimit
    reviews_per_day: DailyLimit
    typed_answers: bool = Field(description="Whether numeric questions come with no options.")


class AccessToken(BaseModel):
    access_token: str = Field(examples=["nd_Xk3"])
    token_type: Literal["bearer"]
    device_key: DeviceKey
