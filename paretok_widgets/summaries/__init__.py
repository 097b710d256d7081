"""What a run says about the user's rows: labels, membership, profiles and the verdict."""
