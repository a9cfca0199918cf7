# The search's dials, set by node counts and errors on weak strings from games.
#
# Scores are in tenths of a doubling of the odds; a move's lag is how far its score is below the
# best. An effort or toll given as a power is 2 ** (power / 10). Slopes are in sixteenths.

cdef enum:
    GIVE_UP = 3000             # the effort at which a string counts as escaping
    KO_THREATS = 3             # of the side that is given some

cdef enum:
    ATTACK_POWER = 45          # the first effort after a move that scores 0
    ATTACK_SLOPE = 8
    ATTACK_MOST_EFFORT = 500
    ATTACK_WIDTH = 180         # a move is dropped if its lag, or minus its score, is more
    ATTACK_REPLY = 15          # added to the score of the last answer that worked against a move
    ATTACK_KILLER = 20         # and of the last move that worked at this depth
    TOLL_POWER = 50
    TOLL_SLOPE = 8
    TOLL_MOST_LAG = 90         # the priors are too sure of themselves about rare moves
    WAITING_TOLL = 30          # for passing until a ko may be retaken

cdef enum:
    DEFENCE_POWER = 45
    DEFENCE_SLOPE = 5
    DEFENCE_MOST_EFFORT = 150
    DEFENCE_WIDTH = 120        # the most lag, less half of the lags of the line's earlier defences
    DEFENCE_LEAST_WIDTH = 40
    DEFENCE_KILLER = 10
    NEVER_IDLE = 40            # a defence that lags no more than this is always read
    OVERLOOKED_LAG = 10        # of a defence that once overruled the search
    TRIAL_WORK = 64            # nodes that a defence gets before its progress is judged

cdef enum:
    AUDIT_NODES = 50000        # an audit ends at this count of nodes...
    AUDIT_TIMES = 4            # ... plus this multiple of the count before it
    BRIEF_PROOF = 100          # nodes for a proof when only the verdict is wanted
    FULL_PROOF = 20000
    PROOF_SHARE = 2            # a proof also gets the count so far, divided by this
    PATIENCE = 500             # nodes for refuting one defence during a check
    AUDIT_LEAST_WORK = 12      # lines that took less are not audited
