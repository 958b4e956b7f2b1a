"""Parts that screens are assembled from."""
