"""An act that a copy was refused, and the words for it."""

import re
from typing import NamedTuple

READ, WRITE, PROGRAM, NETWORK, SYSTEM = "read", "write", "program", "network", "system"
ACTS = {
    READ: "lire hors de son dossier",
    WRITE: "écrire ou effacer hors de son dossier",
    PROGRAM: "lancer un programme",
    NETWORK: "se servir du réseau",
    SYSTEM: "agir sur le système",
}
MAX_REFUSALS = 50  # reported by one process

# These only choose the words. What is refused is all that `hook.py` does not list.
_PROGRAMS = re.compile(r"(?i)process|fork|spawn|pipe|os\.(system|exec|startfile)")
_NETWORK = re.compile(r"socket|urllib|http|ftplib|imaplib|poplib|smtplib|telnetlib")


class Refusal(NamedTuple):
    act: str  # a key of ACTS
    target: str  # a path, or else the name of the audit event
    line: str  # of the pupil's code, if one led to it


def act_of(event: str) -> str:
    if _PROGRAMS.search(event):
        return PROGRAM
    return NETWORK if _NETWORK.match(event) else SYSTEM
