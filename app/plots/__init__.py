"""Pictures drawn as inline SVG. Their colours and type are in `browser/styles/plots.css`."""

from markupsafe import Markup

from app.plots.bars import draw_bars
from app.plots.heat_map import draw_heat_map
from app.plots.lines import draw_lines
from app.plots.scatter import draw_scatter
from grader.pictures import Bars, HeatMap, Lines, Picture, Scatter


def draw(picture: Picture) -> Markup:
    """A `<figure>` with a caption, a legend and a text alternative."""
    match picture:
        case Scatter():
            return draw_scatter(picture)
        case HeatMap():
            return draw_heat_map(picture)
        case Bars():
            return draw_bars(picture)
        case Lines():
            return draw_lines(picture)
