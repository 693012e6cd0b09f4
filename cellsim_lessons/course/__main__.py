"""What the one-file module runs as a command. It has no classroom, and so only `defi`."""

import argparse
import sys

from . import COURSE, defi

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="cellsim defi", description=defi.HELP)
    defi.configure(COURSE, parser)
    try:
        if sys.argv[1:2] != ["defi"]:
            raise ValueError("ce fichier s'importe dans un notebook. Sa seule commande est defi.")
        sys.exit(defi.run(COURSE, parser.parse_args(sys.argv[2:])))
    except (OSError, ValueError) as error:
        print(f"Erreur : {error}", file=sys.stderr)
        sys.exit(2)
