"""What the bots of Wacky Words and Tune Twister share."""
