from reference.silhouette import silhouette
