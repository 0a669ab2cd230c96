"""What every paper shares: options, trials, claims, verdicts, lessons and handouts."""
