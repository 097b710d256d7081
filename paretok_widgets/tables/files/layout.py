"""Where the table starts on a page: below titles, under a header or none."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median_low

from ..messages import Omission, listing, quote
from ..spelling import is_number, is_word

HEAD_ROWS = 100  # that are studied; titles and remarks seldom fill half of them
HEAD_COLUMNS = 40  # that are studied, so that wide files are quick too
PROSE = re.compile(r"^\W|: |=|(\S+ ){4}")  # "* estimated", "Source: …", "sep=;", or a sentence
_LAST_ROWS = 15  # of those studied, which are the surest to be data, tell the numeric columns
_FEWEST_RECORDS = 3  # rows with numbers; a cover sheet may have a date and a version
_FEWEST_NAMES = 3  # different words in place of all numbers, where a record would repeat "tbd"
_MANY_WORDS = 10  # in place of numbers are too many for a record, even if they repeat
_HEADER_SIGNS = 2  # make a row of numbers the header; one alone may be chance
_YEARS = 1900, 2100  # that may head columns
_FEWEST_STEPPED = 3  # numbers, as any two are evenly spaced
_FEWEST_ORDERED = 4  # numbers, as three are in order one time in three
_SELDOM_ORDERED = 0.25  # of the rows below, so that the order sets this row apart
_DASHES = re.compile(r"[-–—\s]+")

Row = list[str]


@dataclass(frozen=True)
class Layout:
    header: Row | None
    start: int
    """The index of the first row of data."""
    notes: tuple[str, ...] = ()


def holds_table(head: list[Row]) -> bool:
    return sum(any(map(is_number, row[:HEAD_COLUMNS])) for row in head) >= _FEWEST_RECORDS


def find_layout(head: list[Row]) -> Layout:
    """Find the header and the data among the first rows of a file.

    The columns that hold numbers lower down decide: a header has names there, data has numbers.

    >>> layout = find_layout([["Survey"], [], ["x", "y"], ["cm", "kg"], ["1.5", "2"], ["3", "4"]])
    >>> layout.header, layout.start, layout.notes
    (['x', 'y'], 4, ("Skipped 'Survey', 'cm, kg' above the data.",))
    """
    page = _Page(head)
    if not page.numeric:
        return Layout(head[page.filled[0]], page.filled[0] + 1)
    first = page.first_data_row()
    above = [i for i in page.filled if i < first]
    header = page.header_among(above)
    notes: tuple[str, ...] = ()
    if header is None and (n_signs := page.signs_of_numeric_names(first)):
        role = "data; if it is a header, start each name with text"
        if n_signs >= _HEADER_SIGNS:
            header = first
            role = "the header"
        notes = (f"Took the row {quote(as_line(head[first]))} for {role}.",)
    # A record may have too many gaps to look like data, so only what is known is skipped.
    if header is None:
        start = min(takewhile(page.may_be_record, reversed(above)), default=first)
    else:
        start = max(takewhile(page.is_units, (i for i in above if i > header)), default=header) + 1
    skipped = [head[i] for i in above if i < start and i != header]
    notes = skipped_note(skipped, "above the data") + notes
    return Layout(None if header is None else head[header], start, notes)


def skipped_note(rows: list[Row], place: str) -> tuple[str, ...]:
    return (Omission(f"Skipped {listing(map(as_line, rows))} {place}."),) if rows else ()


def as_line(row: Row) -> str:
    return ", ".join(filter(None, map(str.strip, row)))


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
        is_lone = self.sizes[i] == 1 and self.usual_size > 1 and is_word(self.rows[i][0])
        return is_lone or not (self.fits(i) or self.is_attached(i))

    def is_detail(self, i: int) -> bool:
        return self.is_title(i) or self.rows[i][0].endswith(":")

    def may_be_record(self, i: int) -> bool:
        return self.fits(i) and not self.is_detail(i)

    def is_units(self, i: int) -> bool:
        """Whether a row under the header has words or dashes for values, and names no record."""
        row = self.rows[i]
        cells = self.telling(i)
        if len(row) > 1 and _DASHES.fullmatch("".join(row)):  # no units, or a ruled line
            return True
        words = list(filter(is_word, cells))
        if not words or any(is_number(cell.lstrip("<>≤≥~= ")) for cell in cells):
            return False
        if sum(map(is_word, row)) > len(words):  # "unit,cm,kg", but not "S1,tbd,tbd"
            return self.names_columns(i) or (len(set(words)) > 1 and self.stands_out(i))
        return len(words) > 1 or not row[0].strip()

    def names_columns(self, i: int) -> bool:
        """Whether a row has more words for its numbers than a record's excuses would explain."""
        words = list(filter(is_word, cells := self.telling(i)))
        is_varied = len(set(words)) >= _FEWEST_NAMES and len(words) == len(cells)
        return is_varied or len(words) >= _MANY_WORDS

    def stands_out(self, i: int) -> bool:
        """Whether a row has words, each written unlike all the cells below it."""
        words = {(p, _style(cell)) for p, cell in enumerate(self.rows[i]) if is_word(cell)}
        below = ((p, _style(cell)) for row in self.rows[i + 1 :] for p, cell in enumerate(row))
        return bool(words) and words.isdisjoint(below)

    def first_data_row(self) -> int:
        # Details such as "Year, 2024" look like data, but end at a header wider than they are.
        widest = max(self.filled, key=self.sizes.__getitem__)
        top = widest if all(map(_is_name, self.telling(widest))) else 0
        for i in self.filled:
            if i >= top and not self.is_detail(i) and _is_data(self.telling(i)):
                return i
        return self.filled[-1]

    def header_among(self, above: list[int]) -> int | None:
        """The row with names over the numbers; on a tie the first, as names precede units."""
        names = {i: list(filter(_is_name, self.telling(i))) for i in above if not self.is_title(i)}
        named = [i for i in names if 2 * len(names[i]) >= len(self.numeric)]

        def fitness(i: int) -> tuple[int, ...]:
            is_placed = self.is_attached(i) or i == named[-1]
            is_terse = self.sizes[i] > 1 or not PROSE.search(self.rows[i][0])
            return self.fits(i), is_placed, len(set(names[i])), self.sizes[i], is_terse

        return max(named, key=fitness, default=None)

    def signs_of_numeric_names(self, i: int) -> int:
        """Count the signs that a row of ordered numbers is a header: years, hours, wavelengths."""
        cells = self.telling(i)
        numbers = _plain_numbers(self.telling(i))
        corner, *names = self.rows[i][:HEAD_COLUMNS]
        row_names = [self.rows[j][0] for j in self.filled if j > i][: HEAD_COLUMNS - 1]
        if names == row_names and is_word(corner or "blank"):  # a table of distances
            return _HEADER_SIGNS
        if not (_are_ordered(numbers) or numbers == [0]):
            return 0
        below = [self.telling(j) for j in self.filled if j > i]
        are_whole = not any(map(_is_fraction, cells))
        n_fractions = sum(_is_fraction(cell) for row in below for cell in row)
        n_ordered = sum(_are_ordered(_plain_numbers(row)) for row in below)
        is_even = len({b - a for a, b in pairwise(numbers)}) == 1
        is_rare = len(numbers) >= _FEWEST_ORDERED and n_ordered < _SELDOM_ORDERED * len(below)
        are_years = all(_YEARS[0] <= number <= _YEARS[1] for number in numbers)
        signs = (
            are_whole and (are_years or numbers == list(range(len(numbers)))),  # from pandas
            len(numbers) >= _FEWEST_STEPPED and (is_even or are_years or is_rare),
            are_whole and 2 * n_fractions > len(below) * len(numbers),
            are_whole and self.numeric[0] == 0 and is_word(cells[0]),  # the name of an index
            self.stands_out(i) or not self.rows[i][0].strip(),
        )
        return sum(signs)


def _is_data(cells: Row) -> bool:
    n_numbers, n_words = sum(map(is_number, cells)), sum(map(is_word, cells))
    wins_ties = any(map(_is_fraction, cells))
    outweighs = n_numbers >= n_words if wins_ties else n_numbers > n_words
    return outweighs and 2 * n_numbers >= len(cells)


def count_filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and ("." in cell or "," in cell)


def _is_name(cell: str) -> bool:
    return is_word(cell) or cell.strip() in ("Na", "Nd")  # sodium, neodymium


def _numeric_positions(rows: list[Row]) -> list[int]:
    positions = []
    for position in range(max(map(len, rows))):
        cells = [row[position] for row in rows[-_LAST_ROWS:] if position < len(row)]
        if sum(map(is_number, cells)) > sum(map(is_word, cells)):
            positions.append(position)
            if len(positions) == HEAD_COLUMNS:
                break
    return positions


def _style(cell: str) -> tuple[bool, ...]:
    """How a cell is written: S1 is like S20, and unlike sample."""
    return cell[:1].isupper(), cell[:1].islower(), any(map(str.isdigit, cell)), is_word(cell)


def _plain_numbers(cells: Row) -> list[float]:
    plain = (cell for cell in cells if re.fullmatch(r"\s*-?\d+([.,]\d+)?\s*", cell))
    return [float(cell.replace(",", ".")) for cell in plain]


def _are_ordered(numbers: list[float]) -> bool:
    return len(set(numbers)) == len(numbers) > 1 and sorted(numbers) in (numbers, numbers[::-1])
