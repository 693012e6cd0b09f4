"""The module's own `__main__`: of all the commands, a lesson runs `defi` alone."""

import argparse
import sys

from cellsim_lessons.course import defi

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="cellsim defi", description=defi.HELP)
    defi.configure(parser)
    try:
        if sys.argv[1:2] != ["defi"]:
            raise ValueError("ce fichier s'importe dans un notebook. Sa seule commande est defi.")
        sys.exit(defi.run(parser.parse_args(sys.argv[2:])))
    except (OSError, ValueError) as error:
        print(f"Erreur : {error}", file=sys.stderr)
        sys.exit(2)
