"""labels.csv, edited from outside as a user does."""

import csv


def rows_of(folder):
    with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def save_rows(folder, rows, encoding="utf-8-sig", **dialect):
    with (folder / "labels.csv").open("w", encoding=encoding, newline="") as lines:
        writer = csv.DictWriter(lines, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def fill_in(folder, level, which, **cells):
    """Types in the row that has this id or label."""
    rows = rows_of(folder)
    [row] = [row for row in rows if row["level"] == level and str(which) in (row["id"], row["label"])]
    row |= cells
    save_rows(folder, rows)


def remarks(study):
    return " ".join(study.notes.filter(section="labels")["text"])
