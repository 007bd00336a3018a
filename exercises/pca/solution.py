from reference.pca import pca
