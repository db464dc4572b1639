"""What the front end says, in Chinese and English."""
