"""Words that say nothing of a subject."""

# No phrase reaches across these.
BREAKS = frozenset(
    """
    a about above across after again against all almost along also am among amongst an and another any are
    around as at be because been before behind being below beside between beyond both but by can cannot could
    did do does down during each either for from further had has have he her here his how however i if ii iii
    in inside into is it its iv just like may me might more most much must my near neither no nor not now off
    on once only onto or other our out over per revisited same shall she should since so some such than that
    the their them then there these they this those through throughout thus to too toward towards under until
    up upon us used uses using v versus very via vs was we were what when where whether which while who whom
    whose why will with within without would x yet you your
    au aux dans das del dem den der des die du e el en et im la las le les los para por sur un una und une vom
    von y zu zum zur
    affect affects applied applying approach approaches aspect aspects assessing associated based case
    comment comments comparative comparing comparison consequences considerations contribution contributions
    different editorial erratum essay evaluating evidence example examples exploring impact impacts
    implication implications improved improving influence influences insight insights introduction
    investigating investigation issue issues lecture lectures lessons new note notes novel overview paper
    part perspective perspectives preliminary proposed recent reconsidered reflections related remark remarks
    reply research result results rethinking reveal revealed reveals review revisiting role several studies
    study suggest suggests various
    """.split()  # noqa: SIM905
)

# These may close a phrase ("Casimir effect"), but make none by themselves.
VAGUE = frozenset(
    """
    algorithm analysis application assessment class concept data design development effect evaluation
    experiment factor framework general high idea large low method model notion one performance problem
    process property question small solution structure system technique theory three two type use way
    """.split()  # noqa: SIM905
)

# Endings of words that wait for a noun, and so close no phrase.
UNFINISHED = r"(?:'s|ally|tely|early|[iy]zed|ated|based|ical|ous|dimensional|-like|-free|-driven|-dependent)$"
