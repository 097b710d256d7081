"""The two ways of choosing k. Each turns sorted points and options into a `Run`."""
