"""Practice questions. Python prepares every prompt, answer and explanation; a script presents them."""
