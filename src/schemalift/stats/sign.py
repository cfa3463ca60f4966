"""The sign test, which counts papers and ignores how far each one moved."""


def sign_p(wins: int, losses: int) -> float:
    """Two-sided and exact. Ties carry no sign, so they are left out."""
    from scipy.special import bdtr

    if wins == losses:
        return 1.0
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
