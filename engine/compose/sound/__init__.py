"""A composition as sound: `singer` sings it, `keyboard` plays its piano part, and `mixing` joins the two."""
