"""Notices sentences that load, but do other than they read.

A sentence is read once for each use and each setting. Every reading is weighed, and `check` warns only of what all of
them doubt.
"""
