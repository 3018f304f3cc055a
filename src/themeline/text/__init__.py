"""How text is read: one tokeniser, one stemmer and one list of stop words."""
