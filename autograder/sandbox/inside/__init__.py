"""The code that runs in the warm parent and its confined children. It holds nothing secret."""
