"""Reading d6, d10 and V5 dice by their top faces."""
