"""Random sequences of what an owner and two visitors do, checked against a plain account of what each has."""

import random
from dataclasses import dataclass, field

import pytest

import embedviz
from embedviz.store import attachments, names, uploads
from embedviz.store.models import training_text
from embedviz.store.workspace import OWNER
from embedviz.tasks.corpora import corpus_of
from embedviz.tasks.subsets import Half
from tests.people import session_of, workspace_of
from tests.store.diaries import Quotation, attach, diary, files_with, train, upload

SECRETS, FILE_SECRETS = ["zebrafish", "quokka", "narwhal"], ["axolotl", "pangolin"]


@dataclass
class Account:
    person: str
    texts: dict = field(default_factory=dict)  # each secret word's corpus
    files: dict = field(default_factory=dict)  # each secret word's attachment, by its key
    models: dict = field(default_factory=dict)  # each name's secret word
    shared: set = field(default_factory=set)

    def forget(self, *models):
        for name in models:
            del self.models[name]
            self.shared.discard(name)

    def actions(self):
        actions = ["upload", "attach", "clean"] if self.person == OWNER else ["upload", "attach"]
        actions += ["train", "train", "train", "delete corpus"] if self.texts else []
        actions += ["use file", "delete file"] if self.files else []
        actions += ["rename", "delete"] if self.models else []
        return actions + (["share", "share"] if self.models and self.person == OWNER else [])


def act(rng, account, accounts, new_name):
    person, workspace = account.person, workspace_of(account.person)
    secret, file, name = (rng.choice([*each] or [None]) for each in (account.texts, account.files, account.models))
    match rng.choice(account.actions()):
        case "upload":
            secret = rng.choice(SECRETS)
            account.texts[secret] = upload(f"{person}-file.csv", secret, person)
        case "attach":  # everyone's file has one name, so that two people can have the very same
            file = rng.choice(FILE_SECRETS)
            account.files[file] = attach(diary("pairs.csv", file), person)
        case "use file":
            session_of(person).result(Quotation(attachments.load_attachment(workspace, account.files[file])))
        case "delete file":
            attachments.delete_attachment(workspace, account.files.pop(file))
        case "train":
            corpus = rng.choice([account.texts[secret], Half(account.texts[secret], 0)])
            wanted = rng.choice([name or new_name, new_name])
            account.models[train(corpus, wanted, person, seed=rng.choice([1, 2]))] = secret
        case "rename":
            names.rename(workspace, name, new_name)
            account.models[new_name] = account.models[name]
            account.shared |= {new_name} if name in account.shared else set()
            account.forget(name)
        case "share":
            account.shared ^= {name}
            names.share(workspace, name, name in account.shared)
        case "delete":
            names.delete(workspace, name)
            account.forget(name)
        case "delete corpus":
            doomed = [name for name, its in account.models.items() if its == secret]
            uploads.delete_corpus(workspace, account.texts.pop(secret).key, doomed)
            account.forget(*doomed)
        case "clean":
            embedviz.clean(part := rng.choice(["cache", "downloads", "visitors"]))
            if part == "visitors":
                accounts[1:] = [Account(each.person) for each in accounts[1:]]


def check(account, owner):
    workspace = workspace_of(account.person)
    expected = {name: owner.models[name] for name in owner.shared} | account.models
    assert set(names.model_keys(workspace)) == set(expected)
    assert {each.key for each in uploads.user_corpora(workspace)} == {each.key for each in account.texts.values()}
    assert set(attachments.attachment_names(workspace, "benchmark")) == set(account.files.values())
    for secret, key in account.files.items():
        assert attachments.load_attachment(workspace, key).data == diary("pairs.csv", secret).data
    seen = [names.model_records(workspace), uploads.user_corpora(workspace)]
    for name, secret in expected.items():
        model = names.open_model(workspace, name)
        assert training_text(workspace, model).unit_text(0) == f"the {secret} swims by"
        assert set(SECRETS) & set(model.vocabulary.words) == {secret}
        seen += [model.origin, corpus_of(workspace, model).title]
    for other in {OWNER, "ada", "ben"} - {account.person, OWNER if owner.shared else None}:
        assert f"{other}-" not in str(seen)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_left_behind_or_seen_by_another(seed, home):
    rng, accounts = random.Random(seed), [Account(person) for person in (OWNER, "ada", "ben")]
    for step in range(70):
        account = rng.choice([accounts[0], *accounts])
        act(rng, account, accounts, f"{account.person}-model-{step}")
        for account in accounts:
            check(account, accounts[0])
        for secret in SECRETS + FILE_SECRETS:
            assert bool(files_with(secret, home)) == any(secret in each.texts | each.files for each in accounts)
