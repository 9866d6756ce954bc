"""The balance report: `figures` measures a ruleset, `findings` judges it, and the rest lay that out."""
