"""The round that Wacky Words and Tune Twister share."""
