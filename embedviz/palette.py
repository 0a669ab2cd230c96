"""One colour-blind safe palette: Okabe and Ito's, with a few of Paul Tol's. Each reads on light and on dark."""

STYLE, MEANING, PLAIN, GREY = "#D55E00", "#1F83C4", "#009E73", "#8C919A"
PART_COLORS = {"style": STYLE, "meaning": MEANING}
CATEGORIES = ["#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#7766CC", "#D55E00", "#999933", "#0072B2", "#AA4455"]
MODEL_COLORS = ["#7766CC", "#009E73", "#C58600", "#CC79A7"]
SEQUENTIAL = ["#5B3A9B", "#3B72B0", "#21A09C", "#6CC24A", "#E3C21A"]
_LANGUAGE_COLORS = {"en": "#7766CC", "fr": "#009E73", "de": "#C58600", "ru": "#CC79A7", "ja": "#AA4455"}


def language_color(code: str) -> str:
    return _LANGUAGE_COLORS.get(code, "#999933")
