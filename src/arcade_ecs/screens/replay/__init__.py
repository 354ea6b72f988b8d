"""The screens that play a recording back."""
