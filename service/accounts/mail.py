"""Sending mail, through the server that `NEURODRILL_SMTP_URL` names."""

import asyncio
import logging
import re
import smtplib
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from service.errors import Unavailable
from service.settings import SMTP_PORTS, Settings

WAIT_SECONDS = 20

# An account's address may hold commas, brackets or encoded words, which mail would read as more
# recipients or headers.
_PLAIN_ADDRESS = re.compile(r"[\w.#$&'*+/=^`{|}~-]+@[\w.-]+")
_senders = ThreadPoolExecutor(4, "mail")
_log = logging.getLogger(__name__)


async def in_background(job: Callable[[], None]) -> None:
    """On threads of its own, so that a slow mail server holds none of those that serve requests."""
    try:
        await asyncio.wrap_future(_senders.submit(job))
    except (OSError, ValueError, Unavailable) as error:  # smtplib's and ssl's are OSErrors
        _log.error("A mail was not sent: %r", error)


def send(settings: Settings, to: str, subject: str, text: str) -> None:
    assert settings.smtp_url
    if not _PLAIN_ADDRESS.fullmatch(to):
        raise ValueError("Its address is not a plain one. An admin can issue the link.")
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = settings.mail_from, to, subject
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = make_msgid(domain=message["From"].addresses[0].domain)
    message.set_content(text, cte="7bit")  # or a long link would be broken across lines

    url, verified = urlsplit(settings.smtp_url.get_secret_value()), ssl.create_default_context()
    host, port = str(url.hostname), url.port or SMTP_PORTS[url.scheme]
    with (
        smtplib.SMTP_SSL(host, port, timeout=WAIT_SECONDS, context=verified)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, port, timeout=WAIT_SECONDS)
    ) as server:
        if url.scheme == "smtp":
            server.starttls(context=verified)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        server.send_message(message, to_addrs=[to])
