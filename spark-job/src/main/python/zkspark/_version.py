"""The release, which the build holds equal to the jar's."""

__version__ = "0.2.0"
