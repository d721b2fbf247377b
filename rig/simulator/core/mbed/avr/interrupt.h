// The board has this file, with nothing in it.
