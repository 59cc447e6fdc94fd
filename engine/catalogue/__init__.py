"""A body of lyrics seen whole, after "Explorative Visual Analysis of Rap Music". See docs/catalogue.md."""
