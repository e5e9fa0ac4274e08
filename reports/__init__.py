"""Everything that is made from a run's journal: reports, comparisons and sign-off bundles."""


class Trouble(Exception):
    """A reason why a command cannot do its job, in one line for the user."""
