"""Le cours cellsim-lessons en un seul fichier, pour travailler sans rien installer.

Joignez-le à l'activité (Capytale, Basthon), ou placez-le à côté du notebook (Colab, Jupyter).
Gardez-lui son nom, cellsim_lessons.py, et ne le modifiez pas.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Basthon télécharge les bibliothèques qu'il voit nommées dans un import.
    import charset_normalizer  # noqa: F401
    import matplotlib  # noqa: F401
    import numpy  # noqa: F401
    import PIL  # noqa: F401


def _unpack(kit: str) -> None:
    import base64
    import bz2
    import io
    import os
    import runpy
    import sys
    import tempfile
    import zipfile

    if sys.version_info < (3, 11):  # noqa: UP036
        raise ImportError("Le cours demande Python 3.11 ou plus récent.")
    try:
        archive = bz2.decompress(base64.b85decode("".join(kit.split())))
    except (OSError, ValueError):
        raise ImportError("cellsim_lessons.py est abîmé : reprenez le fichier distribué.") from None
    names = globals()
    names["_folder"] = folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    package = os.path.join(folder.name, "cellsim_lessons")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(package)
    if __name__ == "__main__":
        sys.path.insert(0, folder.name)
        runpy.run_module("cellsim_lessons", run_name="__main__")
        return
    # Ce module devient le paquet sur place : Basthon ne le laisserait pas se faire remplacer.
    first = os.path.join(package, "__init__.py")
    names["__spec__"].submodule_search_locations = [package]
    names.update(__path__=[package], __package__=__name__, __file__=first)
    with open(first, "rb") as source:
        exec(compile(source.read(), first, "exec"), names)
    # Dès le premier import, une boucle sans fin est arrêtée, et Basthon sait montrer les images.
    if sys.platform == "emscripten" or "basthon.kernel" in sys.modules:
        names["load_ipython_extension"]()


_unpack("""
<the kit>
""")
