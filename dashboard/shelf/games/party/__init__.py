"""What the pages of Wacky Words and Tune Twister share."""
