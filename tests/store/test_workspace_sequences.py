"""Random sequences of what an owner and two visitors do, checked against a plain account of what each has."""

import random
from dataclasses import dataclass, field

import pytest

import embedviz
from embedviz.store import names, uploads
from embedviz.store.models import corpus_of, training_text
from embedviz.tasks import corpora
from embedviz.tasks.subsets import half
from tests.people import as_person
from tests.store.test_privacy import files_with, train, upload

OWNER, SECRETS = "owner", ["zebrafish", "quokka", "narwhal"]


@dataclass
class Account:
    person: str
    texts: dict = field(default_factory=dict)  # each secret word's corpus
    models: dict = field(default_factory=dict)  # each name's secret word
    shared: set = field(default_factory=set)

    def forget(self, *models):
        for name in models:
            del self.models[name]
            self.shared.discard(name)


def act(rng, account, accounts, new_name):
    actions = ["upload", "clean"] if account.person == OWNER else ["upload"]
    actions += ["train", "train", "train", "delete corpus"] if account.texts else []
    actions += ["rename", "delete"] if account.models else []
    actions += ["share", "share"] if account.models and account.person == OWNER else []
    secret, name = rng.choice([*account.texts] or [None]), rng.choice([*account.models] or [None])
    match rng.choice(actions):
        case "upload":
            secret = rng.choice(SECRETS)
            account.texts[secret] = upload(f"{account.person}-file.csv", secret)
        case "train":
            corpus = rng.choice([account.texts[secret], half(account.texts[secret], 0)])
            account.models[train(corpus, rng.choice([name or new_name, new_name]), seed=rng.choice([1, 2]))] = secret
        case "rename":
            names.rename(name, new_name)
            account.models[new_name] = account.models[name]
            account.shared |= {new_name} if name in account.shared else set()
            account.forget(name)
        case "share":
            account.shared ^= {name}
            names.share(name, name in account.shared)
        case "delete":
            names.delete(name)
            account.forget(name)
        case "delete corpus":
            doomed = [name for name, its in account.models.items() if its == secret]
            uploads.delete_corpus(account.texts.pop(secret).key, doomed)
            account.forget(*doomed)
        case "clean":
            embedviz.clean(part := rng.choice(["cache", "downloads", "visitors"]))
            if part == "visitors":
                accounts[1:] = [Account(each.person) for each in accounts[1:]]


def check(account, owner):
    expected = {name: owner.models[name] for name in owner.shared} | account.models
    assert set(names.model_keys()) == set(expected)
    assert {ref.key for ref in corpora.user_corpora()} == {ref.key for ref in account.texts.values()}
    seen = [names.model_records(), corpora.user_corpora()]
    for name, secret in expected.items():
        model = names.open_model(name)
        assert training_text(model).unit_text(0) == f"the {secret} swims by"
        assert set(SECRETS) & set(model.vocabulary.words) == {secret}
        seen += [model.origin, corpus_of(model).title]
    for other in {OWNER, "ada", "ben"} - {account.person, OWNER if owner.shared else None}:
        assert f"{other}-" not in str(seen)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_left_behind_or_seen_by_another(seed, home):
    rng, accounts = random.Random(seed), [Account(person) for person in (OWNER, "ada", "ben")]
    for step in range(50):
        account = rng.choice([accounts[0], *accounts])
        with as_person(account.person):
            act(rng, account, accounts, f"{account.person}-model-{step}")
        for account in accounts:
            with as_person(account.person):
                check(account, accounts[0])
        for secret in SECRETS:
            assert bool(files_with(secret, home)) == any(secret in account.texts for account in accounts)
