"""A player's level, and what to study."""

from goeval.words.facts import Theme
from goeval.words.plurals import count

# What the mistake is called, and how to work on it.
LESSONS: dict[Theme, tuple[str, str]] = {
    "small": ("Small moves", "Before you answer nearby, look for the biggest move on the board."),
    "needless": (
        "Needless moves",
        "Before you defend or capture, read whether the move is needed.",
    ),
    "overplay": ("Overplays", "Before you cut or invade, read how the stone will live or get out."),
    "direction": ("Direction of play", "Compare both sides before you choose where to play from."),
    "shape": (
        "Shape",
        "When you have found the place, compare the points next to your first idea.",
    ),
    "bad exchange": ("Bad exchanges", "Imagine the answer, and ask whom the pair of moves helps."),
    "sente": ("Sente", "Play the moves that must be answered before those that need not be."),
    "weak group": (
        "Weak groups",
        "Look for each side's weakest group before you take a big point.",
    ),
    "atari": ("Ataris", "After every move, count the liberties of the strings that it touches."),
    "ladder": ("Ladders", "Read a ladder to its end before you start it or run from it."),
    "life and death": ("Life and death", "Count a surrounded group's eyes, and do easy problems."),
    "race": ("Capturing races", "Count both sides' liberties, and fill the outside ones first."),
    "cut": ("Cuts", "Look for the cutting points of both sides, and read who gains by the cut."),
    "ko": ("Ko", "Before you fight a ko, weigh it against each side's threats."),
}


def strength(name: str, rank: str, weakest: str, strongest: str) -> str:
    return f"{name} played like {rank}, probably from {weakest} to {strongest}."


def findable(chance: float) -> str:
    tenths = round(10 * chance)
    many = {0: "Few", 10: "Nearly all"}.get(tenths, f"About {tenths} in 10")
    return f"{many} players of this rank would find a move as good."


def verdict(is_right: bool, is_narrow: bool, loss: float, was_played: bool) -> str:
    """On a move in a drill."""
    loses = f"it loses about {count(round(loss), 'point')}"
    if is_narrow:
        how = "Correct: it is good enough" if is_right else "Wrong: it beats the game's move"
        return f"{how}, but {loses}."
    if is_right:
        return f"Correct: it keeps the result{f', though {loses}' if loss >= 3 else ''}."
    return f"Wrong: it was played in the game, and {loses}." if was_played else f"Wrong: {loses}."


def trend(earlier: float, later: float, is_clear: bool) -> str:
    """From the points lost a move in each half of the games."""
    change = "fewer" if later < earlier else "more"
    verdict = f"That is clearly {change}" if is_clear else "The difference may be chance"
    halves = f"{earlier:.1f} points a move in the earlier games, and {later:.1f} in the later ones"
    return f"You lost {halves}. {verdict}."
