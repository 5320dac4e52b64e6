"""Users' files and spreadsheets, in and out."""
