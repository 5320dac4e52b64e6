from serving import BRISK

from cranium.dashboard.storage import Database

exec(BRISK)


def open_without_syncing(database, opened=Database._open):
    """Only a power cut could tell, and waiting for the disk is a third of a room's test."""
    connection = opened(database)
    connection.execute("PRAGMA synchronous = OFF")
    return connection


Database._open = open_without_syncing
