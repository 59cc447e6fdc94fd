"""Keep a verse's shape and change what it is about: replacement by template, after the Lyrist paper."""
