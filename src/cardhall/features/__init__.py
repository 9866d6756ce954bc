"""What a hall offers beside its games, each in a folder with its rules, SQL, routes, pages and words."""
