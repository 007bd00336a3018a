// Turns the server's steps into what a stage shows.

const FEW = 60;

/** A picture for each step. `align` lines the server's per-point values up with the points. */
export function picturesOf({ steps, unit }, align) {
  let labels = [];
  let spokes = [];
  const stops = [];
  return steps.map((step) => {
    if (step.labels) {
      const earlier = labels;
      labels = align(step.labels);
      // Among many points, only those that change cluster are tied to their centroid.
      spokes = labels.flatMap((label, index) => (labels.length <= FEW || label !== earlier[index] ? [index] : []));
      stops.push(step.centroids);
    } else if (labels.length > FEW) {
      spokes = [];
    }
    const paths = step.centroids.map((_, group) => stops.map((centroids) => centroids[group]));
    return { labels, spokes, paths, unit, centroids: step.centroids, weights: step.weights ? align(step.weights) : null };
  });
}
