def total(x):
    r"""Return it for $x \sim N(0, 1)$."""
    raise NotImplementedError
