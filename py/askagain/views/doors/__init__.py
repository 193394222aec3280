"""Where the target's pages drop out."""
