from reference.kmeans import kmeans
