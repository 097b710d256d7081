"""The steps that the two methods are made of, as plain functions over arrays."""
