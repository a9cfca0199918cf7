"""Groups, who lives, and the count: the only place where a chance or a proof becomes a status."""
