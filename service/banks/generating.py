"""Which items generate their questions."""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any

from question_gen import FAMILIES, AnyFamily
from question_gen.templates.compiler import compile_template
from question_gen.templates.family import TemplateFamily
from question_gen.templates.trial import try_out
from service.banks.template import Template

_CACHED_TEMPLATES = 1024


def generates(content: Mapping[str, Any]) -> bool:
    return bool(content.get("template") or content.get("family"))


def family_of(content: Mapping[str, Any]) -> AnyFamily | None:
    """The generator behind an item's content, or None for a fixed question."""
    if template := content.get("template"):
        return _compiled(_as_key(Template.model_validate(template)))
    return FAMILIES[content["family"]] if content.get("family") else None


def tried(template: Template) -> Template:
    """The template, if it makes fair questions. Otherwise a `ValueError` names the fault."""
    _try_once(_as_key(template))
    return template


def _as_key(template: Template) -> str:
    return json.dumps(template.written(), sort_keys=True)


@lru_cache(_CACHED_TEMPLATES)
def _compiled(key: str) -> type[TemplateFamily]:
    return compile_template(json.loads(key), f"template-{sha256(key.encode()).hexdigest()[:12]}")


@lru_cache(_CACHED_TEMPLATES)
def _try_once(key: str) -> None:
    try_out(_compiled(key))
