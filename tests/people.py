from contextlib import contextmanager

from embedviz.store import workspace as people


@contextmanager
def as_person(person):
    """The one place where tests say who is asking."""
    token = people.job_person.set(person)
    try:
        yield
    finally:
        people.job_person.reset(token)
