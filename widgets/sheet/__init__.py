"""The lyric sheet, as a web page and as a PDF. Both show the marks that the editor shows."""
