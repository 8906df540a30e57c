"""RE2, as rxcompat links it."""

from conformance.libraries import Library


class Adapter(Library):
    name = "re2"
