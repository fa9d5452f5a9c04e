"""One module a section of the benchmark."""
