"""Reading users' files, writing results safely, and finding bundled and saved data."""
