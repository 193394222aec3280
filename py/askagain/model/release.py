"""The package's version, which lower layers read without importing its front door."""

VERSION = "0.3.0"
