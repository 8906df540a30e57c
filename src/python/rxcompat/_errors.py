"""What the package raises."""


class InputError(ValueError):
    """The pattern, schema, request or model cannot be read, or has no constraint."""

    __module__ = "rxcompat"


class OptionError(ValueError):
    """A target, or the value of an option, is unknown."""

    __module__ = "rxcompat"
