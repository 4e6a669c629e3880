"""The verifier, which after an edit checks only the ops that the edit can affect."""
