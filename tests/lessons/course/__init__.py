"""One module for each chapter, with the `CLAIMS` that its own steps make."""
