"""The fight reader. Its sources start at ext/goeval/_core/reader/fight.pxd."""
