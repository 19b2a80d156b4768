"""The part of the Corpus page that changes the project in view. Each change is a function of `simcore.editing`."""
