"""Draw the manual's pictures again. Needs the ``plot`` extra."""

import itertools
from pathlib import Path

import nqueens
import nqueens.plot
from nqueens.boards.picture import CROWN

HERE = Path(__file__).parent
EIGHT = [0, 4, 7, 5, 2, 6, 1, 3]
BLUE, ORANGE = "#1f5fa8", "#c8571b"


def text(x: float, y: float, words: str, colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" font-size=".42" fill="{colour}">{words}</text>'


def figure(box: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="680" '
        'font-family="sans-serif">\n' + "\n".join(parts) + "\n</svg>\n"
    )


def join_figure() -> str:
    """The halves of one solution, each queen's diagonals up to the midline, and the two words."""
    parts = ['<rect x="-.3" y="-.3" width="18.1" height="8.6" fill="#fff"/>']
    for row in range(8):
        for column in range(8):
            shade = "#e4e4e4" if (row + column) % 2 else "#f8f8f8"
            parts.append(f'<rect x="{column}" y="{row}" width="1" height="1" fill="{shade}"/>')
    parts.append('<path d="M-.2 4H8.2" stroke="#222" stroke-width=".06"/>')
    crossings: dict[tuple[bool, int], set[int]] = {}
    for row, column in enumerate(EIGHT):
        colour = BLUE if row < 4 else ORANGE
        for slope in 1, -1:
            x = round(column + 0.5 + slope * (3.5 - row))
            if 0 < x < 8:
                crossings.setdefault((row < 4, slope), set()).add(x)
                line = f"M{column + 0.5} {row + 0.5}L{x} 4"
                parts.append(f'<path d="{line}" stroke="{colour}" stroke-width=".05"/>')
        parts.append(f'<path d="{CROWN}" transform="translate({column} {row})" fill="{colour}"/>')
    parts.append(text(8.8, 1.2, "A half is one word: a bit for each"))
    parts.append(text(8.8, 1.8, "diagonal that crosses the midline."))
    for slope, left, sign in (1, 10.8, "\\"), (-1, 14.3, "/"):
        for x in range(1, 8):
            parts.append(text(left + 0.42 * (x - 1), 3, sign))
            for top, y, colour in (True, 3.7, BLUE), (False, 4.4, ORANGE):
                bit = int(x in crossings[top, slope])
                parts.append(text(left + 0.42 * (x - 1), y, str(bit), colour))
    parts += [text(8.8, 3.7, "top", BLUE), text(8.8, 4.4, "bottom", ORANGE)]
    parts.append(text(8.8, 5.8, "Halves on different columns make"))
    parts.append(text(8.8, 6.4, "a solution if top &amp; bottom == 0."))
    return figure("-.3 -.3 18.1 8.6", parts)


def checkerboard_figure() -> str:
    """A solution of four queens, as its black queens times its white ones."""
    queens = [(0, 1), (1, 3), (2, 0), (3, 2)]
    parts = ['<rect x="-.3" y="-.3" width="16.6" height="5.9" fill="#fff"/>']
    captions = (
        ("A solution", ""),
        ("B: rows 1, 2", "columns 0, 3"),
        ("W: rows 0, 3", "columns 1, 2"),
    )
    for panel, colours in enumerate([(0, 1), (0,), (1,)]):
        shown = [square for square in queens if sum(square) % 2 in colours]
        rows, columns = zip(*shown, strict=True)
        for row, column in itertools.product(range(4), repeat=2):
            shade = "#f8f8f8" if (row + column) % 2 else "#bdbdbd"
            usable = row in rows and column in columns and (row + column) % 2 in colours
            stroke = ' stroke="#222" stroke-width=".04"' * (usable and panel > 0)
            place = f'x="{6 * panel + column + 0.02}" y="{row + 0.02}" width=".96" height=".96"'
            parts.append(f'<rect {place} fill="{shade}"{stroke}/>')
        for row, column in shown:
            colour = ORANGE if (row + column) % 2 else BLUE
            place = f"translate({6 * panel + column} {row})"
            parts.append(f'<path d="{CROWN}" transform="{place}" fill="{colour}"/>')
        parts += [text(6 * panel, 4.65 + 0.6 * i, line) for i, line in enumerate(captions[panel])]
    parts += [text(4.85, 2.15, "="), text(10.85, 2.15, "&#215;")]
    return figure("-.3 -.3 16.6 5.9", parts)


def main() -> None:
    puzzle = nqueens.Puzzle(8, placed=[(3, 1), (4, 3)], blocked=[(0, 2)])
    pictures = {
        "eight-queens": nqueens.draw(EIGHT).svg,
        "puzzle": nqueens.draw(puzzle).svg,
        "torus-attacks": nqueens.draw([1, 3, 5, 7, 2, 0, 6, 4], torus=True).svg,
        "join": join_figure(),
        "checkerboard": checkerboard_figure(),
    }
    for name, svg in pictures.items():
        (HERE / f"{name}.svg").write_text(svg)
    nqueens.plot.queenon().savefig(HERE / "queenon.png", dpi=90)
    nqueens.plot.heat_map(nqueens.square_counts(16)).savefig(HERE / "heat-map.png", dpi=70)
    nqueens.plot.growth().savefig(HERE / "growth.png", dpi=90)


if __name__ == "__main__":
    main()
