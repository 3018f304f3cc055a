"""The one level of confidence of all intervals and bands."""

from statistics import NormalDist

CONFIDENCE = 0.95
# Standard errors on each side of an estimate, as tables of the normal distribution give them.
Z = round(NormalDist().inv_cdf((1 + CONFIDENCE) / 2), 2)
