import html
import os
import signal
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

from somata import Som, _call
from somata._progress import ProgressBar


def test_a_report_and_a_plot_display_themselves(penguins, tmp_path):
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    som = Som().fit(penguins)
    report, plot = som.report(penguins, title='"<b>'), som.plot("planes", columns="year")
    frame = formatter.format(report)[0]["text/html"]
    page = html.unescape(frame.split('srcdoc="')[1].split('"')[0])
    assert "".join(page.split('<base href="about:srcdoc">')) == report.html != page
    assert "year" in "".join(ElementTree.fromstring(formatter.format(plot)[0]["image/svg+xml"]).itertext())
    plot.save(tmp_path / "planes.svg")
    assert (tmp_path / "planes.svg").read_text() == plot.svg


def test_a_report_leaves_out_the_ignored_columns(penguins):
    som = Som().fit(penguins)
    assert "Biscoe" in som.report(penguins).html
    assert "Biscoe" not in som.report(penguins, ignore="island").html
    assert "Biscoe" not in som.report(ignore=["isl*"]).html
    with pytest.raises(ValueError, match="island"):
        som.report(penguins, ignore="islnd")
    with pytest.raises(ValueError, match="island"):
        som.plot("hits", penguins, ignore="islnd")


def test_a_long_fit_shows_progress_and_an_interrupt_stops_it(plane, monkeypatch):
    shown = []

    def show(bar, stage, share, seconds):
        if 0 < share < 1:
            shown.append(stage)
            os.kill(os.getpid(), signal.SIGINT)

    # PySpark leaves its own handler behind, and a shell has its background jobs ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(_call, "_SECONDS_WITHOUT_BAR", 0)
    monkeypatch.setattr(ProgressBar, "show", show)
    som = Som(grid=(3, 3)).fit(plane[0])
    before = som.prototypes_
    with pytest.raises(KeyboardInterrupt):
        som.set_params(grid=(30, 30), epochs=1_000_000).fit(np.tile(plane[0], (100, 1)))
    assert len(shown) == 1
    np.testing.assert_array_equal(som.prototypes_, before)
    assert som.set_params(epochs=1).fit(plane[0]).prototypes_.shape == (30, 30, 3)


def test_the_bar_draws_on_a_terminal_and_not_into_a_pipe(capsys, monkeypatch):
    ProgressBar().show("map", 0.5, 3)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ProgressBar().show("map", 0.5, 3)
    assert "#-" in (line := capsys.readouterr().err) and "map 50%, 3 s" in line


def test_the_bar_keeps_to_one_output_of_a_notebook(monkeypatch):
    display = pytest.importorskip("IPython.display")
    sent = []
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(
        display,
        "display",
        lambda *_, **__: SimpleNamespace(update=lambda bundle, raw: sent.append(bundle["text/html"])),
    )
    bar = ProgressBar()
    bar.show("map", 0.25, 1)
    bar.show("<map>", 0.5, 2)
    bar.erase()
    assert sent == ['<progress value="0.500"></progress> &lt;map&gt; 50%, 2 s', ""]
