"""Training the models. It needs the `train` extra."""
