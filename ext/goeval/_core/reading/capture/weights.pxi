# The search's dials, set by node counts and errors on weak strings from games.
#
# Scores are in eighths of a doubling of the odds, risks in parts of 100,000, shares in per cent.

cdef enum:
    KO_THREATS = 3           # of the side that is given some
    QUICK_NODES = 40         # what every question gets, unless it is read out sooner
    QUICK_RISK = 1000        # of a verdict given then; it falls fast as the reading goes on,
    LEAST_RISK = 2           # down to this
    LAST_RISK = 30000        # the most for a capture to count once a limit is reached

cdef enum:
    PROOF_RISK = 200         # a capture this sure is worth proving, and so is each move in it
    PROOF_NODES = 20000
    PROOF_PATIENCE = 500     # nodes for refuting one defence

cdef enum:
    # From priors to chances.
    LONG_SHOT = 72           # scores count for a third once they are this far below 0
    SCEPTICISM = 20          # the share of a new position's score that is not believed
    INHERITED = 20           # the share of a move's score that counts against the reply
    SUSPICION = 30           # the share of a negative score that stays with a move once tried
    MOST_SUSPICION = 60
    DISAPPOINTMENT = 90      # the share of the options' score that goes when the favourite fails
    HESITATION_TOLL = 48     # on a slow attack after a pass
    RETAKE_BONUS = 16        # for a side that has a ko threat

cdef enum:
    # For the side that seems to be winning a position, and for the other.
    WINNER_SPREAD = 40       # the share that moves other than the best add to its chance
    LOSER_SPREAD = 15
    WINNER_CURIOSITY = 80    # how an untried move's chance counts against a tried one's
    LOSER_CURIOSITY = 160
    WINNER_PATIENCE = 150    # nodes after which a move's claim to be read has halved
    LOSER_PATIENCE = 20
