"""The numbers of the Learn page's worked examples. They come from the same code as every other score."""
