"""Works out what `grade review` shows, and carries out its actions. `web/` draws the pages."""
