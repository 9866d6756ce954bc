"""Takes in the games that were played on a device with no connection."""
