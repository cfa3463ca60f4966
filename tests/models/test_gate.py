from contextlib import ExitStack

from schemalift.models.gate import Gate


def test_a_burst_of_429_halves_the_limit_once_and_replies_raise_it_again():
    gate = Gate(16)
    with ExitStack() as inside:
        rounds = [inside.enter_context(gate.enter(lambda: None)) for _ in range(16)]
        assert all(gate.limited(entered, 0) for entered in rounds)
    limits = []
    for _ in range(40):
        limits.append(gate.limit)
        gate.answered()
    assert limits == sorted(limits)
    assert (limits[0], limits[-1]) == (8, 16)
