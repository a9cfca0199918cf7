"""The compiled core. Private: its sources are in ext/, and goeval.go is its typed face."""
