"""The one way in which items that share papers become a map: authors, countries, cited works or concepts.

To add a network:

1. Declare it, `COAUTHORS = Network("coauthor", "An author", "they wrote together")`, and give
   `*COAUTHORS.tables` among the tables of your analysis. They are `coauthor_nodes` and `coauthor_links`.
2. In the analysis, return `COAUTHORS.of(incidence, corpus.years, names)` among the tables.
3. Add `network_figures(study, COAUTHORS, ...)`, of `present/figures/network.py`, to the catalogue.
4. Put `networkMap(name)`, of `page/network.js`, in a view.

The exports to VOSviewer and Gephi find it by themselves.
"""

from themeline.analyses.networks.network import MOST_ITEMS, Network

__all__ = ["MOST_ITEMS", "Network"]
