"""The typed API over the core. Import its names from `goeval`."""
