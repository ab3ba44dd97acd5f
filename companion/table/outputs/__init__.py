"""What a table tells those who are not at it: a stream's overlay, and a webhook."""
