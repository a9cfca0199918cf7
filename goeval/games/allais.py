"""Allais's example: two choices that most people make, and that no utility explains."""

from goeval.theory import Lottery

LOTTERIES = {
    "A": Lottery({1_000_000: 1}),
    "B": Lottery({5_000_000: "10%", 1_000_000: "89%", 0: "1%"}),
    "C": Lottery({1_000_000: "11%", 0: "89%"}),
    "D": Lottery({5_000_000: "10%", 0: "90%"}),
}
USUAL_CHOICES = (("A", "B"), ("D", "C"))
EXPLANATION = """\
Allais's example: most people take A over B, and D over C.
The first needs 0.11 u(1000000) > 0.10 u(5000000) + 0.01 u(0), and the second the opposite."""
