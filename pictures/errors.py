class BadPicture(Exception):
    """Its message is for the person who sent the picture, or named it."""

    status = 422


class TooLarge(BadPicture):
    status = 413
