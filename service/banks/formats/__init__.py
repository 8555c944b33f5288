"""Reading and writing the files in which people keep questions. One module for each format."""
