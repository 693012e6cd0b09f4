"""Classic patterns under their French names."""

from typing import NamedTuple

from ..common.french import brief, folded, suggestion
from .pattern import Pattern
from .rle import parse_rle


class Motif(NamedTuple):
    family: str
    english: str  # the name that a pupil meets on the web
    rle: str


MOTIFS = {
    "bloc": Motif("stable", "block", "2o$2o!"),
    "ruche": Motif("stable", "beehive", "b2o$o2bo$b2o!"),
    "pain": Motif("stable", "loaf", "b2o$o2bo$bobo$2bo!"),
    "bateau": Motif("stable", "boat", "2o$obo$bo!"),
    "baquet": Motif("stable", "tub", "bo$obo$bo!"),
    "mare": Motif("stable", "pond", "b2o$o2bo$o2bo$b2o!"),
    "mangeur": Motif("stable", "eater", "2o$obo$2bo$2b2o!"),
    "clignotant": Motif("oscillateur", "blinker", "3o!"),
    "crapaud": Motif("oscillateur", "toad", "b3o$3o!"),
    "balise": Motif("oscillateur", "beacon", "2o$2o$2b2o$2b2o!"),
    "horloge": Motif("oscillateur", "clock", "2bo$obo$bobo$bo!"),
    "pulsar": Motif(
        "oscillateur",
        "pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    "galaxie": Motif(
        "oscillateur", "galaxy", "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"
    ),
    "pentadécathlon": Motif("oscillateur", "pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    "planeur": Motif("vaisseau", "glider", "bo$2bo$3o!"),
    "vaisseau léger": Motif("vaisseau", "LWSS", "o2bo$4bo$o3bo$b4o!"),
    "vaisseau moyen": Motif("vaisseau", "MWSS", "2bo$o3bo$5bo$o4bo$b5o!"),
    "vaisseau lourd": Motif("vaisseau", "HWSS", "2b2o$o4bo$6bo$o5bo$b6o!"),
    "r-pentomino": Motif("mathusalem", "R-pentomino", "b2o$2o$bo!"),
    "diehard": Motif("mathusalem", "diehard", "6bo$2o$bo3b3o!"),
    "gland": Motif("mathusalem", "acorn", "bo$3bo$2o2b3o!"),
    "canon": Motif(
        "canon",
        "Gosper glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
        "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    "réplicateur": Motif(
        "réplicateur de HighLife",
        "replicator",
        "x = 5, y = 5, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!",
    ),
}


def classic(name: str) -> Pattern:
    """The motif of that name, whatever its case, accents, spaces and hyphens."""
    if not isinstance(name, str):
        raise ValueError(f'Le nom d\'un motif est un texte, tel que "planeur", pas {brief(name)}.')
    key = _key(name)
    for known, motif in MOTIFS.items():
        if key == _key(known):
            return parse_rle(motif.rle.split("\n"))
    if "." in name:
        raise ValueError(f"{brief(name)} ressemble à un nom de fichier : lisez-le avec lire_motif.")
    meant = [known for known, motif in MOTIFS.items() if key == _key(motif.english)]
    meant += [known for known in MOTIFS if key.startswith(_key(known))]
    raise ValueError(
        f"Le motif {brief(name)} n'existe pas.{suggestion(meant[0] if meant else name, MOTIFS)} "
        f"Les motifs sont : {', '.join(MOTIFS)}."
    )


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))
