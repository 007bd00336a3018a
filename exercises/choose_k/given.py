from reference.distances import sqdist
from reference.kmeans import kmeans
from reference.silhouette import silhouette
