"""Capture tactics: can one string of few liberties be caught?"""
