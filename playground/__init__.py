"""A playground for linear discriminants."""
