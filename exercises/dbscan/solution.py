from reference.dbscan import dbscan
