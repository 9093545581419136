"""What a proof about loops, or a bound, rests on. It trusts nothing that `search` hands it."""
