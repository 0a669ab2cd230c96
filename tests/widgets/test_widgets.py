"""Widgets on small pages of their own, without a browser."""

from dataclasses import replace
from functools import partial

from streamlit.testing.v1 import AppTest

import embedviz
from embedviz.files.dictionaries import dictionary_table
from embedviz.files.user_file import Choices, UserFile
from embedviz.store import attachments, names
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.links import link_text
from embedviz.tasks.training import Training
from embedviz.widgets import controls
from embedviz.widgets.address import current_view
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import chosen_models
from tests.patience import PATIENCE_SECONDS
from tests.people import session_of
from tests.store.diaries import attach

PAIRS = UserFile("pairs.csv", b"owl,bird,9\nowl,fish,2\ncat,dog,7\ncat,sun,1\n")


def opened(draw, **address):
    """A page with the view of Across languages, whose fields suit all of these tests."""

    def page(draw):
        from embedviz.papers.registry import PAPERS
        from embedviz.widgets.address import open_view
        from tests.people import session_of

        open_view("page", PAPERS["crosslingual"].view)
        draw(session_of())

    app = AppTest.from_function(page, args=(draw,), default_timeout=PATIENCE_SECONDS)
    app.query_params.update(address)
    assert not app.run().exception
    return app


def box(app, label):
    return next(each for each in app.selectbox if each.label == label)


def test_a_choice_from_the_address_is_shown_though_there_is_no_other():
    app = opened(lambda _: controls.select_box("Corpus", "corpus", []), corpus="theirs")
    assert box(app, "Corpus").value == "theirs"


def test_one_file_can_be_listed_in_two_boxes():
    attach(PAIRS, purpose="train"), attach(PAIRS, purpose="test")

    def draw(session):
        attachment_box(session, "Train", "treebank", "train", None)
        attachment_box(session, "Test", "test_treebank", "test", None)

    assert [button.label for button in opened(draw).button] == ["Use", "Delete", "Use", "Delete"]


def test_a_file_in_another_box_is_read_for_that_box():
    key = attach(PAIRS)
    attach(PAIRS, purpose="dictionary")
    assert box(opened(attachment_box, tests=key), "Rating column")
    app = opened(partial(attachment_box, purpose="dictionary", reader=dictionary_table), tests=key)
    assert box(app, "Translation column")


def test_an_older_tab_does_not_undo_how_a_file_is_read(owner):
    key = attach(PAIRS)
    older, newer = opened(attachment_box, tests=key), opened(attachment_box, tests=key)
    box(newer, "First row").set_value("A header").run()
    assert box(older.run(), "First row").value == "A header"
    assert attachments.load_attachment(owner, key).choices == Choices(True)
    box(older, "First row").set_value("Automatic").run()
    assert box(newer.run(), "First row").value == "Automatic"
    assert attachments.load_attachment(owner, key).choices == Choices()


def test_a_model_of_another_trainer_is_not_swapped_for_a_new_one(owner):
    training = Training.of(catalogue_corpus("wikipedia"), dim=16, epochs=1)
    model = session_of().result(replace(training, recipe=replace(training.recipe, trainer=99)))
    names.give_name(owner, "old", model.key)
    opened(lambda session: chosen_models(session, ["old"], "corpus"), corpus="old").run()
    assert names.own_keys(owner) == {"old": model.key}


def test_a_link_that_is_numbered_after_a_hidden_model_is_hidden_too(owner):
    recipe = embedviz.train("wikipedia", "hidden", dim=16, epochs=1).recipe
    names.share(owner, "hidden", False)
    link = link_text("hidden", replace(recipe, seed=2))
    opened(lambda session: chosen_models(session, [current_view().corpus], "corpus"), corpus="hidden", recipe=link)
    assert set(names.own_keys(owner)) == {"hidden", "hidden (2)"}
    assert names.shared_names(owner) == set()
