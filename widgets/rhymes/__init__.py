"""The Rhymes panel: a query, its filters, and the words on offer."""
