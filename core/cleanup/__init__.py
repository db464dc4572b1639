"""Finding what memory no longer needs, and taking it out once the owner has said so."""
