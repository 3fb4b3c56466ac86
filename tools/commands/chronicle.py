"""`folkways chronicle`: a saved town's news, lives and stories."""

from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from folkways.tools import options

if TYPE_CHECKING:
    from folkways.engine.state.entries import ChronicleEntry
    from folkways.tools.console.subject import Subject
    from folkways.tools.reading import Reading

_MODULE = "<core/chronicle>"


def chronicle(
    save: Annotated[Path, typer.Argument(help="A saved town.")],
    person: Annotated[
        str | None, typer.Option(metavar="NAME", help="Their life; or only what names them.")
    ] = None,
    since: Annotated[int | None, typer.Option(min=0, metavar="DAY", help="The first day.")] = None,
    until: Annotated[int | None, typer.Option(min=0, metavar="DAY", help="The last day.")] = None,
    action: Annotated[
        str | None, typer.Option(metavar="WORD", help="Only entries of this action, such as death.")
    ] = None,
    stories: Annotated[
        bool, typer.Option("--stories", help="The stories, the most unusual first.")
    ] = False,
    kind: Annotated[
        str | None, typer.Option(metavar="WORD", help="The stories of this kind.")
    ] = None,
    why: Annotated[
        int | None, typer.Option(min=0, metavar="ID", help="What led to this entry.")
    ] = None,
    according_to: Annotated[
        str | None, typer.Option(metavar="NAME", help="No more than this person believes.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Tell of only N entries or stories.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Leave nothing out.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="All the entries and stories, as data.")
    ] = False,
    rules: options.RulesOption = None,
    primitives: options.PrimitivesOption = None,
    backend: options.BackendOption = options.Backend.compiled,
    language: options.LanguageOption = None,
    lose_state: options.LoseStateOption = False,
) -> None:
    """Tell a saved town's news, a life, its stories, or what led to an entry.

    With no option it gives the last week's news. The number beside an entry is its ID, for --why.
    """
    import msgspec

    from folkways.engine.logic.cases import story_rules
    from folkways.tools.console.subject import Subject
    from folkways.tools.loading import load_code, open_save, use_language
    from folkways.tools.reading import EVERYTHING, Reader

    _refuse("--why", why, person=person, since=since, until=until, action=action)
    _refuse("--why", why, stories=stories, kind=kind)
    _refuse("--action", action, stories=stories, kind=kind)
    _refuse("--limit", limit, all=everything, json=as_json)
    code = load_code(primitives)
    society = open_save(save, code, rules or (), backend, lose_state=lose_state)
    if not society.view.has_chronicle:
        society.rules.reload(bundle=society.rules.bundle.with_mods(_MODULE))
        typer.echo(
            f"{save} keeps no chronicle, so this tells only of the events that it still holds.\n"
            f'To keep one from now on, give `folkways run` --rules "{_MODULE}".',
            err=True,
        )
    use_language(society, language)
    subject = Subject(society, code.get("objects", ()))
    about = _person(subject, "--person", person)
    believer = _person(subject, "--according-to", according_to)
    reader = Reader(society, believer, EVERYTHING if everything else limit)
    if why is not None:
        reading = reader.causes(why)
    elif stories or kind is not None:
        reading = reader.stories(kind, about, since, until)
        if not reading.stories and not story_rules(society.rules.loaded):
            typer.echo("These rules have no #story; `<core/stories>` has some.", err=True)
    elif about is not None and (since, until, action) == (None, None, None):
        reading = reader.life(about)
    else:
        from_the_start = since is None and (about is not None or action is not None)
        reading = reader.news(0 if from_the_start else since, until, about, action)
        if not reading.entries and (since, until, person, action) == (None,) * 4:
            typer.echo("It was a quiet week: --since 0 goes back to the start.", err=True)
    if as_json:
        typer.echo(msgspec.json.encode(_as_json(reading, subject)))
    else:
        typer.echo("\n".join(reading.lines()))


def _refuse(option: str, value: object, **others: object) -> None:
    for name, other in others.items():
        if value is not None and other is not None and other is not False:
            raise typer.BadParameter(f"give {option} or --{name}, not both")


def _person(subject: "Subject", option: str, name: str | None) -> Hashable:
    from folkways.engine.errors import InputError
    from folkways.engine.logic import RuleError
    from folkways.tools.console.deeds import read_person
    from folkways.tools.console.entries import typed

    if name is None:
        return None
    if not name.strip():
        raise typer.BadParameter("give a name", param_hint=option)
    try:
        person: Hashable = read_person(subject, typed(name))
    except RuleError as error:
        parts = filter(None, (error.problems[0].message, error.problems[0].hint))
        raise InputError(f"{option}: {'; '.join(parts)}") from None
    return person


def _as_json(reading: "Reading", subject: "Subject") -> dict[str, Any]:
    from folkways.engine.logic.accounts import Mention

    def name(person: Hashable) -> str | None:
        return None if person is None else subject.mention(Mention(person, True))

    def record(entry: "ChronicleEntry") -> dict[str, Any]:
        return {
            "id": entry.id,
            "day": entry.day,
            "action": entry.action,
            "actor": name(entry.actor),
            "target": name(entry.target),
            "people": [name(each) for each in entry.people],
            "weight": entry.weight,
            "secret": entry.secret,
            "causes": entry.causes,
            "text": entry.text,
        }

    stories = [
        {"kind": s.kind, "day": s.day, "text": s.text, "entries": [record(e) for e in s.events]}
        for s in reading.stories
    ]
    return {"entries": [record(each) for each in reading.entries], "stories": stories}
