"""Whether each kind of ask reaches the model that it should, and the record says so."""
