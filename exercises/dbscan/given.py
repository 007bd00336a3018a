from reference.distances import sqdist
