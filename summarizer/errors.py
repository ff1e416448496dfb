"""The error that every interface shows to the user as it stands."""


class InputError(ValueError):
    """Something the user gave or asked for cannot be used. The message names the cause and, where it can, the fix."""
