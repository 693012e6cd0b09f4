"""Les énoncés du défi de l'univers infini (Orness Code Fest 2021, proposé par bew)."""

from ...common.errors import plain_errors

# A space stands for the end of a line.
_STATEMENTS = {
    "exemple": "3 1,2,3,4 2,2 3x2 x__ xxx 8 0,5 5,0",
    "bloc": "3 2,3 1,1 6x6 ______ ______ __xx__ __xx__ ______ ______ 1 1,1 6,6",
    "clignotant": "3 2,3 1,1 6x6 ______ __x___ __x___ __x___ ______ ______ 5 1,1 5,5",
    "labyrinthe": "3 1,2,3,4 1392,-5 4x2 xx_x _xxx 40 1407,-10 1382,-20",
    "B357/S1358": (
        "3,5,7 1,3,5,8 1,1 16x12 _xx__xx__xx__xx_ _x_xx__x_x____xx ________________ "
        "_xx__xx__xx__xx_ _x_xx__x_x_____x _xx_____x___x__x _xx___x___x____x ________________ "
        "_xx_____x___x__x _x_xx__x_xx_x_x_ ______xxxxx__xx_ xxx__xx____x___x 80 -2,-5 18,18"
    ),
}


@plain_errors
def defis() -> dict[str, str]:
    """Les cinq énoncés publiés avec le défi, chacun sous son nom : defis()["exemple"]."""
    return {name: text.replace(" ", "\n") + "\n" for name, text in _STATEMENTS.items()}
