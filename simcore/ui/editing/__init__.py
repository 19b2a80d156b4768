"""The part of the Corpus page that saves documents and changes them. Each change is a function of `simcore.editing`."""
