"""Draw the manual's pictures again. Needs the ``plot`` and ``test`` extras, and Chromium."""

import itertools
import re
import shutil
import tempfile
from pathlib import Path

from matplotlib.figure import Figure
from selenium import webdriver

import nqueens
import nqueens.plot
from nqueens.boards.rendering.svg import CROWN

HERE = Path(__file__).parent
EIGHT = [0, 4, 7, 5, 2, 6, 1, 3]
BLUE = "#1f5fa8"
ORANGE = "#c8571b"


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
                path = f"M{column + 0.5} {row + 0.5}L{x} 4"
                parts.append(f'<path d="{path}" stroke="{colour}" stroke-width=".05"/>')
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
        parts += [text(6 * panel, 4.65 + 0.6 * i, each) for i, each in enumerate(captions[panel])]
    parts += [text(4.85, 2.15, "="), text(10.85, 2.15, "&#215;")]
    return figure("-.3 -.3 16.6 5.9", parts)


def small_board(n: int, queens: list[tuple[int, int]], x: float, y: float, scale: float) -> str:
    parts = [f'<g transform="translate({x:.3g} {y:.3g}) scale({scale})">']
    for row, column in itertools.product(range(n), repeat=2):
        shade = "#f8f8f8" if (row + column) % 2 else "#bdbdbd"
        parts.append(f'<rect x="{column}" y="{row}" width="1" height="1" fill="{shade}"/>')
    for row, column in queens:
        colour = ORANGE if (row + column) % 2 else BLUE
        parts.append(f'<path d="{CROWN}" transform="translate({column} {row})" fill="{colour}"/>')
    return "".join(parts) + "</g>"


def folded_board(queens: list[tuple[int, int]], x: float) -> str:
    """Rows 0 to 8 and columns -1 to 7, with a frame around the plain board that has the queens."""
    parts = [f'<g transform="translate({x + 0.6:.3g} 0) scale(.6)">']
    for row, column in itertools.product(range(9), range(-1, 8)):
        shade = "#f8f8f8" if (row + column) % 2 else "#bdbdbd"
        parts.append(f'<rect x="{column}" y="{row}" width="1" height="1" fill="{shade}"/>')
    for row, column in queens:
        colour = ORANGE if (row + column) % 2 else BLUE
        parts.append(f'<path d="{CROWN}" transform="translate({column} {row})" fill="{colour}"/>')
    top = min(row for row, _ in queens)
    left = min(column for _, column in queens)
    frame = f'x="{left}" y="{top}" width="8" height="8"'
    parts.append(f'<rect {frame} fill="none" stroke="#222" stroke-width=".12"/>')
    return "".join(parts) + "</g>"


def folding_figure() -> str:
    """Two solutions that belong to one folded state, and the mirror image of the first."""
    first = list(enumerate([1, 5, 0, 6, 3, 7, 2, 4]))
    second = list(enumerate([5, 0, 4, 1, 7, 2, 6, 3], start=1))
    mirrored = [(row, 6 - column) for row, column in first]
    panels = [
        (first, "The folded row is on top,", "and its queen is white."),
        (second, "Now it is at the bottom.", "Black has not moved."),
        (mirrored, "The first one's mirror image", "has the same colours."),
    ]
    parts = ['<rect x="-.3" y="-.3" width="19.6" height="7.4" fill="#fff"/>']
    for panel, (queens, caption, more) in enumerate(panels):
        x = 6.5 * panel
        parts += [folded_board(queens, x), text(x, 6.1, caption), text(x, 6.7, more)]
    return figure("-.3 -.3 19.6 7.4", parts)


def line(x: float, y: float, to_x: float, to_y: float) -> str:
    return f'<path d="M{x:.3g} {y:.3g}L{to_x:.3g} {to_y:.3g}" stroke="#222" stroke-width=".04"/>'


def backtracking_figure() -> str:
    """The left half of the tree for four queens, growing from left to right."""
    parts, rows = ['<rect x="-.3" y="-.3" width="17" height="7" fill="#fff"/>'], itertools.count()

    def draw(board: list[int]) -> float:
        """Draw a node and all below it, and return its height on the page."""
        children = [[*board, column] for column in range(4 if board else 2)]
        safe = [c for c in children if len(c) <= 4 and not nqueens.conflicts((c + [-1] * 4)[:4])]
        heights, x = list(map(draw, safe)), 3.1 * len(board)
        y = sum(heights) / len(heights) if heights else 2.2 * next(rows)
        parts.extend(line(x + 2, y + 1, x + 3.1, height + 1) for height in heights)
        parts.append(small_board(4, list(enumerate(board)), x, y, 0.5))
        if not heights:
            parts.append(text(x + 2.2, y + 1.15, "solution" if len(board) == 4 else "dead end"))
        return y

    draw([])
    return figure("-.3 -.3 17 7", parts)


def growing_figure() -> str:
    """The lists that black's words pass through, for the stem of columns 0 and 4."""
    parts = ['<rect x="-.3" y="-.3" width="18.6" height="6.6" fill="#fff"/>']
    captions = "1. Base words", "2. Add column 0", "2. Add column 4", "4. Count two more"
    levels = [list(itertools.combinations((0, 2, 6), size)) for size in range(3)]
    heights = {
        rows: 3.2 + 1.6 * (i - (len(level) - 1) / 2)
        for level in levels
        for i, rows in enumerate(level)
    }
    for rows, y in heights.items():
        x, name = 4.6 * len(rows), ", ".join(map(str, rows))
        sources = itertools.combinations(rows, len(rows) - 1) if rows else ()
        parts += [line(x - 1.7, heights[source], x, y) for source in sources]
        box = f'x="{x:.3g}" y="{y - 0.45:.3g}" width="2.9" height=".9"'
        parts.append(f'<rect {box} fill="#e8f0fa" stroke="{BLUE}" stroke-width=".04"/>')
        parts.append(text(round(x + 0.2, 2), round(y + 0.15, 2), f"rows {{{name}}}"))
        if len(rows) == 2:
            parts.append(line(12.1, y, 13.6, y))
            parts.append(text(13.8, round(y + 0.15, 2), "any 2 rows, 2 columns", ORANGE))
    parts += [text(round(4.6 * i, 2), 0.4, caption) for i, caption in enumerate(captions)]
    parts.append(text(0, 6, "Each box is a list of words. A line adds a queen in one more row."))
    return figure("-.3 -.3 18.6 6.6", parts)


def any_number_figure() -> str:
    """The two placements on 3 x 3 in which black has row 0, and white column 1."""
    parts = ['<rect x="-1" y="-.9" width="17" height="4.3" fill="#fff"/>']
    for x, column in (0, 0), (5, 2):
        parts.append(small_board(3, [(0, column), (2, 1)], x, 0, 1))
        for left, width, height, colour in (x, 3, 1, BLUE), (x + 1, 1, 3, ORANGE):
            box = f'x="{left}" y="0" width="{width}" height="{height}"'
            parts.append(f'<rect {box} fill="none" stroke="{colour}" stroke-width=".07"/>')
        parts += [text(x - 0.5, 0.65, "R", BLUE), text(x + 1.35, -0.2, "C", ORANGE)]
    parts += [text(9, 1.2, "Black: in R, but not in C. 2 ways.", BLUE)]
    parts += [text(9, 2, "White: in C, but not in R. 1 way.", ORANGE)]
    return figure("-1 -.9 17 4.3", parts)


def speed_chart() -> Figure:
    """The first table of the performance page: our vector loops, and each other program."""
    page = (HERE.parent / "performance.md").read_text(encoding="utf-8")
    table = page[page.index("\n| program") :].partition("\n\n")[0].strip().splitlines()
    head, _, *rows = ([cell.strip() for cell in row.strip("|").split("|")] for row in table)
    sizes = [int(name.removeprefix("n = ")) for name in head[2:]]
    chart = Figure((6.8, 3.2), layout="constrained")
    axes = chart.add_subplot(xlabel="n", ylabel="seconds on one core", yscale="log", xticks=sizes)
    for program, cpu, *seconds in rows:
        is_ours = program.startswith("nqueens")
        if is_ours and " with " not in program:
            continue
        label = f"{re.sub(r'[][]', '', program)}, {cpu}"
        style = {"ls": "-" if cpu == rows[0][1] else "--", "lw": 3 if is_ours else 1.3}
        axes.plot(sizes, list(map(float, seconds)), marker="o", ms=4, label=label, **style)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(frameon=False, fontsize=8, loc="upper left")
    return chart


def player_picture() -> bytes:
    """The page for a constraint search, once it has met some dead ends."""
    options = webdriver.ChromeOptions()
    for flag in "headless", "no-sandbox", "disable-background-networking", "window-size=900,760":
        options.add_argument(f"--{flag}")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with tempfile.TemporaryDirectory() as folder, webdriver.Chrome(options, service) as browser:
        page = Path(folder, "player.html")
        page.write_text(nqueens.search.csp.steps(8).player().html, encoding="utf-8")
        browser.get(page.as_uri())
        for _ in range(47):
            browser.find_element("id", "step").click()
        return browser.find_element("tag name", "body").screenshot_as_png


def main() -> None:
    puzzle = nqueens.Puzzle(8, placed=[(3, 1), (4, 3)], blocked=[(0, 2)])
    pictures = {
        "puzzle": nqueens.draw(puzzle).svg,
        "torus-attacks": nqueens.draw([1, 3, 5, 7, 2, 0, 6, 4], torus=True).svg,
        "any-number": any_number_figure(),
        "backtracking": backtracking_figure(),
        "folding": folding_figure(),
        "growing": growing_figure(),
        "join": join_figure(),
        "checkerboard": checkerboard_figure(),
    }
    for name, svg in pictures.items():
        (HERE / f"{name}.svg").write_text(svg)
    (HERE / "player.png").write_bytes(player_picture())
    speed_chart().savefig(HERE / "speed.png", dpi=110)
    nqueens.plot.queenon().savefig(HERE / "queenon.png", dpi=90)
    nqueens.plot.heat_map(nqueens.square_counts(16)).savefig(HERE / "heat-map.png", dpi=70)
    nqueens.plot.growth().savefig(HERE / "growth.png", dpi=90)


if __name__ == "__main__":
    main()
