"""Cut a text into lines of tokens, and say what each line is. Start with layouts.py."""
