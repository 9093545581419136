"""Runs work in other processes, under limits that hold whatever the work does."""
