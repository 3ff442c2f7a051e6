#!/usr/bin/env python3
"""Records the README's pictures from the real program: record.py PATH/TO/trojka FOLDER

Needs the Python packages pyte and Pillow, and the font DejaVu Sans Mono.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS: int = 80
ROWS: int = 24
CELL_WIDTH: int = 10
CELL_HEIGHT: int = 20
FRAME_SECONDS: float = 0.08
FRAME_END: bytes = b"\x1b[?2026l"
ENTER: str = "\r"
DOWN: str = "\x1b[B"
LEFT: str = "\x1b[D"

Cells = list[list[pyte.screens.Char]]
# Keys to press, and the seconds to record after them.
Shot = tuple[str, float]

SETTINGS: str = "[defaults.tron]\nspeed = 'turbo'"
SCENES: list[tuple[str, list[Shot]]] = [
    ("", [("", 1.6), (DOWN, 1.2), (DOWN, 1.0)]),
    ("tron --arena classic --p1 easy --p2 expert --seed 3", [("", 5.0)]),
    (
        "gangsters --board crossroads --green hard --seed 1",
        [("", 1.2), ("d", 0.8), (LEFT, 0.4), (LEFT, 0.5), ("e", 2.0), ("v", 1.2), ("h", 1.4), (ENTER, 0.8), (ENTER, 1.6)],
    ),
    ("life gosper-glider-gun", [("+", 3.0)]),
]
DONUT: str = "life run --soup 35 --seed 4 --size 168x70 --generations 28 --view donut --pixels 800x520"

# Fonts leave gaps around blocks, so these are drawn as the eighths of a cell that they fill.
BLOCKS: dict[str, tuple[int, int, int, int]] = {
    "▀": (0, 0, 8, 4),
    "▌": (0, 0, 4, 8),
    "▐": (4, 0, 8, 8),
    **{glyph: (0, 7 - index, 8, 8) for index, glyph in enumerate("▁▂▃▄▅▆▇█")},
}
FONTS: dict[bool, ImageFont.FreeTypeFont] = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 16.6),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16.6),
}


def play(binary: str, arguments: str, shots: list[Shot]) -> list[Cells]:
    """Runs one scene in a pseudo-terminal, and copies its screen at a steady pace."""
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    screen: pyte.Screen = pyte.Screen(COLUMNS, ROWS)
    stream: pyte.ByteStream = pyte.ByteStream(screen)
    chunks: list[bytes] = []
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text(SETTINGS)
        program: subprocess.Popen[bytes] = subprocess.Popen(
            [binary, *arguments.split()],
            stdin=slave,
            stdout=slave,
            env={"TROJKA_HOME": home, "COLORTERM": "truecolor"},
            start_new_session=True,
        )
        pending: bytes = b""
        while FRAME_END not in pending:
            pending += os.read(master, 65536)
        for keys, seconds in shots:
            os.write(master, keys.encode())
            start: float = time.monotonic()
            for count in range(1, round(seconds / FRAME_SECONDS) + 1):
                due: float = start + count * FRAME_SECONDS
                while (left := due - time.monotonic()) > 0 and select.select([master], [], [], left)[0]:
                    pending += os.read(master, 65536)
                whole, end, pending = pending.rpartition(FRAME_END)
                chunks.append(whole + end)
        program.kill()
        program.wait()
    # The emulator is too slow to keep up with the program, so it runs afterwards.
    frames: list[Cells] = []
    for chunk in chunks:
        stream.feed(chunk)
        frames.append([[screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)])
    return frames


def picture(cells: Cells) -> Image.Image:
    image: Image.Image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    draw: ImageDraw.ImageDraw = ImageDraw.Draw(image)

    def fill(x: int, y: int, eighths: tuple[int, int, int, int], color: str) -> None:
        left, right = (x * CELL_WIDTH + side * CELL_WIDTH // 8 for side in eighths[0::2])
        top, bottom = (y * CELL_HEIGHT + side * CELL_HEIGHT // 8 for side in eighths[1::2])
        draw.rectangle((left, top, right - 1, bottom - 1), f"#{color}")

    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            fill(x, y, BLOCKS["█"], cell.bg)
        for x, cell in enumerate(row):
            if cell.data in BLOCKS:
                fill(x, y, BLOCKS[cell.data], cell.fg)
            elif cell.data != " ":
                place: tuple[int, int] = (x * CELL_WIDTH, y * CELL_HEIGHT + 15)
                draw.text(place, cell.data, f"#{cell.fg}", FONTS[cell.bold], anchor="ls")
    return image.quantize(dither=Image.Dither.NONE)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    frames: list[Cells] = [frame for scene in SCENES for frame in play(sys.argv[1], *scene)]
    first, *rest = map(picture, frames)
    folder: Path = Path(sys.argv[2])
    first.save(folder / "trojka.gif", save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)
    subprocess.run([sys.argv[1], *DONUT.split(), "--output", folder / "donut.png"], check=True)


if __name__ == "__main__":
    main()
