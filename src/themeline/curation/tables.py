"""The tables in which a study records the user's decisions on themes and areas."""

from themeline.core.tables import Table, flag, integer, text

_GROUP = {
    "level": text("theme or area"),
    "id": integer("Its id; null if the decisions leave it out of the study"),
}
DECISIONS = Table(
    "decisions",
    "A decision of yours in labels.csv.",
    decision=text("rename, exclude, merge or move"),
    **_GROUP,
    label=text("Its automatic label, or the last that it had"),
    name=text("Your name for it"),
    target=integer("The id of the one that it is merged into, or of the area that it is moved to"),
    target_label=text("That one's automatic label, or the last that it had"),
    papers=integer("The papers that are set aside, merged or moved"),
    later=integer("Of those set aside, the ones that came after the mark and followed it"),
    kept=integer("The papers that the mark would set aside too, but for keep.csv"),
    caveat=text("Null, or a clause that says why it could not be applied"),
)
ANCHORS = Table(
    "anchors",
    "A paper of a theme or area that your decisions change or leave out, as it was found.",
    **_GROUP,
    label=text("If it has no id: the last label that it had"),
    paper=text("The paper's id. An excluded one need not be in the input any more"),
    later=flag("Whether it came after the group's mark, and followed it"),
)
TABLES = DECISIONS, ANCHORS
