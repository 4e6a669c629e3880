"""What an editor draws in and beside the text: colours, inlay hints, folds and the outline."""
