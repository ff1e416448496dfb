"""The pyramid method (Nenkova and Passonneau, 2004): by people, half automatic, and wholly automatic."""
