"""A study's scores with their intervals: one small chart for each metric."""

import math
import re

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from embedviz.figures.theme import as_text, new_figure
from embedviz.palette import CATEGORIES, GREY, MEANING
from embedviz.studies.study import Condition, Metric, Study

LEGEND = "Bars are 95% intervals, over both the seeds and the n test items. Any dotted line marks chance."
_MAX_COLUMNS = 3


def study_figure(study: Study, summary: pd.DataFrame) -> go.Figure:
    """Lines if the conditions lie along an axis, and otherwise a row for each."""
    summary = summary.dropna(subset="estimate")
    metrics = list(dict.fromkeys(summary["metric"]))
    has_x_axis = any(condition.x is not None for condition in study.conditions.values())
    columns, rows = min(max(len(metrics), 1), _MAX_COLUMNS), max(math.ceil(len(metrics) / _MAX_COLUMNS), 1)
    row_height = 290 if has_x_axis else 105 + 27 * len(study.conditions)
    items = summary.groupby("metric")["items"].min()
    figure = make_subplots(
        rows,
        columns,
        shared_yaxes=not has_x_axis,
        subplot_titles=[f"{as_text(_heading(metric))} <sub>n = {items[metric]:,}</sub>" for metric in metrics],
        horizontal_spacing=0.06 if has_x_axis else 0.035,
        vertical_spacing=(105 if has_x_axis else 80) / (rows * row_height),
        figure=new_figure(rows * row_height + 20),
    )
    for n, metric in enumerate(metrics):
        cell = {"row": n // columns + 1, "col": n % columns + 1}
        scores = summary[summary["metric"] == metric].set_index("condition")
        conditions = {f"{x:,}": Condition(x=x) for x in study.curves.get(metric, ())} or study.conditions
        for trace in _lines(conditions, scores, n == 0) if has_x_axis else [_dots(study, scores)]:
            figure.add_trace(trace, **cell)
        unlisted = Metric(chance=0 if metric in study.curves else None)
        if (chance := study.metrics.get(metric, unlisted).chance) is not None:
            add_line = figure.add_hline if has_x_axis else figure.add_vline
            add_line(chance, line={"color": GREY, "dash": "dot", "width": 1}, **cell)
    if has_x_axis:
        ticks = sorted({condition.x for condition in study.conditions.values() if condition.x is not None})
        scale = "log" if ticks[0] > 0 and ticks[-1] >= 10 * ticks[0] else "linear"
        figure.update_xaxes(title_text=as_text(study.x_title), tickvals=ticks, type=scale, title_standoff=4)
    else:
        names = list(map(as_text, study.conditions))
        figure.update_yaxes(
            tickvals=list(range(len(names))), ticktext=names, range=[len(names) - 0.5, -0.5], zeroline=False
        )
        figure.update_xaxes(showgrid=True)
    legend = {"y": 1 + 30 / (rows * row_height)}
    return figure.update_annotations(font_size=15).update_layout(margin_t=40, legend=legend)


def _heading(metric: str) -> str:
    return re.sub(r"^p@(\d+)", r"Right in the first \1", re.sub(r"^mrr\b", "Reciprocal rank", metric))


def _error_bars(scores: pd.DataFrame) -> dict[str, object]:
    return {"array": scores["high"] - scores["estimate"], "thickness": 1.5, "width": 4, "color": GREY}


def _hover(scores: pd.DataFrame) -> dict[str, object]:
    notes = [
        f"{as_text(row.Index)}: {row.estimate:.3f} ({row.low:.3f} to {row.high:.3f})" for row in scores.itertuples()
    ]
    return {"hovertext": notes, "hoverinfo": "text"}


def _dots(study: Study, scores: pd.DataFrame) -> go.Scatter:
    places = {name: place for place, name in enumerate(study.conditions)}
    colors = [study.conditions[name].color or MEANING for name in scores.index]
    y, marker = scores.index.map(places), {"color": colors, "size": 12}
    return go.Scatter(
        x=scores["estimate"],
        y=y,
        error_x=_error_bars(scores),
        mode="markers",
        marker=marker,
        showlegend=False,
        **_hover(scores),
    )


def _lines(conditions: dict[str, Condition], scores: pd.DataFrame, with_legend: bool) -> list[go.Scatter]:
    """A condition with no position, such as a baseline, is a level line."""
    series: dict[str, dict[str, Condition]] = {}
    for name, condition in conditions.items():
        series.setdefault(condition.series if condition.x is not None else name, {})[name] = condition
    ticks = [condition.x for condition in conditions.values() if condition.x is not None]
    traces = []
    for n, (label, members) in enumerate(series.items()):
        points = scores.loc[[name for name in members if name in scores.index]]
        first = next(iter(members.values()))
        color = first.color or (CATEGORIES[n % len(CATEGORIES)] if len(series) > 1 else MEANING)
        common = {"name": as_text(label), "legendgroup": label, "showlegend": with_legend and bool(label)}
        if first.x is None:
            points = points.loc[points.index.repeat(2)]
            line, x = {"color": color, "dash": "dash"}, [min(ticks), max(ticks)]
            traces.append(go.Scatter(x=x, y=points["estimate"], mode="lines", line=line, **common, **_hover(points)))
        else:
            points = points.assign(x=[members[name].x for name in points.index]).sort_values("x")
            bars = _error_bars(points) | {"color": color}
            traces.append(
                go.Scatter(
                    x=points["x"],
                    y=points["estimate"],
                    error_y=bars,
                    mode="lines+markers",
                    line_color=color,
                    **common,
                    **_hover(points),
                )
            )
    return traces
