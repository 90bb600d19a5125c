"""What `grade list` and `grade quiz` choose from."""

from typing import Any

from grader.cache import remembered
from grader.catalog.lookup import Catalog
from grader.errors import InputError
from grader.wording import did_you_mean

Entry = dict[str, Any]


def entries(catalog: Catalog, topic: str | None) -> tuple[list[Entry], list[str]]:
    """The problems, and the messages about those that cannot be read: one draft must not hide all the others."""
    found, broken = [], []
    for name in catalog.own:
        try:
            found.append(_entry(catalog, name))
        except InputError as error:
            broken.append(str(error))
    bank = Catalog(None)
    stamps = [[name, path.stat().st_mtime_ns, path.stat().st_size] for name, path in bank.paths.items()]
    bundled = remembered("list", stamps, lambda: [_entry(bank, name) for name in bank.paths])
    found += [entry for entry in bundled if entry["id"] not in catalog.own]
    return _on_topic(found, topic) if topic else found, list(dict.fromkeys(broken))


def _entry(catalog: Catalog, name: str) -> Entry:
    problem = catalog.load(name)
    return {
        "id": name,
        "title": problem.title,
        "topics": list(problem.topics),
        "difficulty": problem.difficulty,
        "points": problem.points,
        "types": list(dict.fromkeys(part.type for part in problem.parts)),
    }


def _on_topic(found: list[Entry], topic: str) -> list[Entry]:
    wanted = "-".join(topic.casefold().split())
    if chosen := [
        entry for entry in found if wanted in ("-".join(each.casefold().split()) for each in entry["topics"])
    ]:
        return chosen
    raise InputError(
        f'unknown topic "{topic}". {did_you_mean(topic, {each for entry in found for each in entry["topics"]})}'
    )
