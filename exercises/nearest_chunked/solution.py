from reference.nearest import nearest_chunked
