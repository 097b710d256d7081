"""Where the table starts on a page: below titles, under a header or none."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from .numerals import is_number, is_word

HEAD_ROWS = 100
"""How many rows from the top are studied."""
HEAD_COLUMNS = 40

Row = list[str]


@dataclass(frozen=True)
class Layout:
    header: Row | None
    start: int
    """The index of the first row of data."""
    n_skipped: int
    """The filled rows above it, besides the header."""


def holds_table(head: list[Row]) -> bool:
    return sum(any(map(is_number, row[:HEAD_COLUMNS])) for row in head) >= 3


def find_layout(head: list[Row]) -> Layout:
    """Find the header and the data among the first rows of a file.

    The columns that hold numbers lower down decide: a header has names there, data has numbers.

    >>> find_layout([["Survey 2024"], [], ["x", "y"], ["cm", "kg"], ["1.5", "2"], ["3", "4"]])
    Layout(header=['x', 'y'], start=4, n_skipped=2)
    """
    page = _Page(head)
    if not page.numeric:
        return Layout(head[page.filled[0]], page.filled[0] + 1, 0)
    start = page.first_data_row()
    above = [i for i in page.filled if i < start]
    header = page.header_among(above)
    if header is None and _are_numeric_names(page.telling(start), page.body):
        return Layout(head[start], start + 1, len(above))
    for i in reversed(above):  # these may still be data, with too many gaps to look like it
        if i == header or any(map(is_word, page.telling(i))):
            break
        if header is None and (not page.fits(i) or page.is_title(i)):
            break
        start = i
    n_skipped = sum(i < start and i != header for i in above)
    return Layout(None if header is None else head[header], start, n_skipped)


class _Page:
    """The first rows of a file, judged against their lower half, which is surely data."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.sizes = {i: size for i, row in enumerate(rows) if (size := count_filled(row))}
        if not self.sizes:
            raise ValueError("It is empty.")
        self.filled = list(self.sizes)
        self.body = [rows[i] for i in self.filled[len(self.filled) // 2 :]]
        self.usual_size = median_low(map(count_filled, self.body))
        self.numeric = _numeric_positions(self.body)

    def telling(self, i: int) -> Row:
        """A row's cells in the numeric columns."""
        return [self.rows[i][p] if p < len(self.rows[i]) else "" for p in self.numeric]

    def fits(self, i: int) -> bool:
        return len(self.rows[i]) == len(self.body[0])

    def is_attached(self, i: int) -> bool:
        return i + 1 in self.sizes

    def is_title(self, i: int) -> bool:
        """A lone first cell above wider rows, or a row that neither fits nor touches the next."""
        is_lone = self.sizes[i] == 1 < self.usual_size and is_word(self.rows[i][0])
        return is_lone or not (self.fits(i) or self.is_attached(i))

    def first_data_row(self) -> int:
        # Details such as "Year, 2024" look like data, but end at a header wider than they are.
        widest = max(self.filled, key=self.sizes.__getitem__)
        top = widest if all(map(_is_name, self.telling(widest))) else 0
        for i in self.filled:
            is_detail = i < top or self.is_title(i) or self.rows[i][0].endswith(":")
            if not is_detail and _is_data(self.telling(i)):
                return i
        return self.filled[-1]

    def header_among(self, above: list[int]) -> int | None:
        """The row with names over the numbers; on a tie the first, as names precede units."""
        names = {i: sum(map(_is_name, self.telling(i))) for i in above if not self.is_title(i)}
        named = [i for i, count in names.items() if 2 * count >= len(self.numeric)]

        def fitness(i: int) -> tuple[int, ...]:
            return self.fits(i), self.is_attached(i) or i == named[-1], names[i], self.sizes[i]

        return max(named, key=fitness, default=None)


def _is_data(cells: Row) -> bool:
    n_numbers, n_words = sum(map(is_number, cells)), sum(map(is_word, cells))
    outweighs = n_numbers + any(map(_is_fraction, cells)) > n_words
    return outweighs and 2 * n_numbers >= len(cells)


def count_filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and ("." in cell or "," in cell)


def _is_name(cell: str) -> bool:
    return is_word(cell) or cell.strip() in ("Na", "Nd")  # sodium, neodymium


def _numeric_positions(rows: list[Row]) -> list[int]:
    positions = []
    for position in range(max(map(len, rows))):
        cells = [row[position] for row in rows[-15:] if position < len(row)]
        if sum(map(is_number, cells)) > sum(map(is_word, cells)):
            positions.append(position)
            if len(positions) == HEAD_COLUMNS:
                break
    return positions


def _are_numeric_names(cells: Row, body: list[Row]) -> bool:
    """Whether a first row of numbers is a header: 0, 1, 2 from pandas, years, wavelengths."""
    numbers = [cell.strip() for cell in cells if is_number(cell)]
    if (len(numbers) < 2 and numbers != ["0"]) or not all(map(str.isdecimal, numbers)):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(numbers)}
    are_years = all(1900 <= int(cell) <= 2100 for cell in numbers)
    if min(steps, default=1) < 1 or (len(steps) > 1 and not are_years):
        return False
    if steps and any(map(is_word, cells)):
        return True
    n_fractions = sum(_is_fraction(cell) for row in body for cell in row[:HEAD_COLUMNS])
    signs = (
        are_years or numbers[:2] in (["0"], ["0", "1"]),
        len(numbers) >= 3,
        2 * n_fractions > len(body) * len(numbers),  # the rows below look different
        not cells[0].strip(),  # an unnamed index
    )
    return sum(signs) >= 2
