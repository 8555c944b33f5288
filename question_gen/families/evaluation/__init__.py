"""Evaluation and data. Each family is a YAML file, with a template as a bank file would hold it."""

from pathlib import Path

import yaml

from question_gen.templates.compiler import compile_template
from question_gen.templates.family import TemplateFamily
from question_gen.topics import Topic, Track

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _load(path: Path) -> type[TemplateFamily]:
    file = yaml.load(path.read_text("utf-8"), _LOADER)
    tracks = tuple(map(Track, file["tracks"]))
    return compile_template(
        file["template"], path.stem, topic=Topic.EVALUATION, place=file["place"], tracks=tracks
    )


TEMPLATES = [_load(path) for path in Path(__file__).parent.glob("*.yaml")]
