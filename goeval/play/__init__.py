"""The engine on a whole game, with the reader's proofs: who leads, and which move to play."""
