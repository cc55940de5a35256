"""A module or folder for each system that classes come from. `systems` lists them."""
