from embedviz import paths
from embedviz.api.session import BlockingSession, script_session
from embedviz.store.workspace import OWNER, Workspace


def workspace_of(person=OWNER):
    return Workspace(paths.home(), person)


def session_of(person=OWNER):
    """`session_of("ann").ask(embedviz.models)` calls a verb as that visitor, and `.result(task)` runs a task."""
    return BlockingSession(workspace_of(person), script_session().scheduler)
