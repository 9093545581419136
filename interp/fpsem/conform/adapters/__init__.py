"""Drives the implementations under test. Unlike the engines, adapters know ops by name."""
