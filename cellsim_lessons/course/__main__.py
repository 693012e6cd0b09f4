"""What the one-file module runs as a command. It has no classroom, and so only `defi`."""

import argparse
import sys

from ..common.files import described
from ..common.terminal import write_utf8
from . import COURSE, defi

if __name__ == "__main__":
    write_utf8()
    parser = argparse.ArgumentParser(prog="cellsim defi", description=defi.HELP)
    defi.configure(COURSE, parser)
    try:
        if sys.argv[1:2] != ["defi"]:
            raise ValueError("ce fichier s'importe dans un notebook. Sa seule commande est defi.")
        sys.exit(defi.run(COURSE, parser.parse_args(sys.argv[2:])))
    except (OSError, ValueError) as error:
        message = described(error) if isinstance(error, OSError) else error
        print(f"Erreur : {message}", file=sys.stderr)
        sys.exit(2)
