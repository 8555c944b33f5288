"""Reading and writing the files in which people keep questions. One module for each format.

Only their names are here, so that the command line can list them without loading them.
"""

from typing import Literal

OwnFormat = Literal["yaml", "json"]
ImportFormat = Literal[
    OwnFormat, "gift", "aiken", "moodle-xml", "qti", "blackboard", "csv", "tsv", "xlsx"
]
ExportFormat = Literal[OwnFormat, "gift", "moodle-xml", "qti", "csv", "anki", "paper", "paper-key"]

DEFAULT_VARIANTS = 5
MOST_VARIANTS = 1000
