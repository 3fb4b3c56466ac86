"""Words a rule's answers: a line to stand above the rule, and Markdown for its hover."""

from contextlib import suppress
from functools import cached_property
from itertools import cycle
from typing import Any

from folkways.engine import Society
from folkways.engine.actions import actions_of
from folkways.engine.errors import FolkwaysError
from folkways.engine.logic.explain.wording import Wording
from folkways.engine.logic.program import Predicate, Rule
from folkways.engine.logic.questions import asking
from folkways.engine.logic.source import Source
from folkways.engine.logic.syntax import Const
from folkways.engine.streams import stream
from folkways.tools.diff.outcomes import deed_text
from folkways.tools.lsp.live.counts import MOST_ANSWERS, count, nearest_miss, values_for_sentence
from folkways.tools.lsp.live.inquiries import inquiry_for
from folkways.tools.lsp.live.markdown import code, code_block, escaped
from folkways.tools.text import counted

EXAMPLES = 5
IMAGINED_ACTS = 20
_OF_EVENTS = (
    "The rule is asked again about the events that the save remembers, in the town as it is now. "
    "It may have answered otherwise on the day."
)
_NO_EVENTS = "There is no event to ask it about. A test with `act` or `given event` can try it."
_OF_SAMPLES = "It can be asked only with some arguments given, so these were tried."
_OF_STORIES = "A story is told once, and its rule may pass over what has been told."
_UNKNOWN = "It holds by the truth, but is about a secret that those concerned do not believe."
_STOPPED = "Counting stopped at its budget. `folkways query` has a larger one."


class Report:
    """Of one rule. Making it counts the answers, and may raise RuleError."""

    def __init__(self, society: Society, predicate: Predicate, rule: Rule) -> None:
        self._society, self._predicate, self._rule = society, predicate, rule
        self.inquiry = inquiry_for(society, predicate, rule)
        self._count = count(self.inquiry)
        if self.inquiry.is_sample and not self._count.answers:
            wider = inquiry_for(society, predicate, rule, strangers=True)
            if wider.cases.total > self.inquiry.cases.total and (found := count(wider)).answers:
                self.inquiry, self._count = wider, found

    @cached_property
    def title(self) -> str:
        """Such as `12 answers · asked of 40 remembered assault events`."""
        rule, title = self._rule, self.how_many()
        if rule.is_story:
            told = counted(len(self._society.stories(rule.name)), "story", "stories")
            return f"{title} now{self._scope()} · the chronicle has {told} of this kind"
        if rule.change and isinstance(rule.head[0], Const):
            return f"{title}, if the town were founded today"
        return title + " today" * (rule.name == "wants") + self._scope()

    @cached_property
    def details(self) -> str:
        """Markdown: examples or why there are none, and how to take the count."""
        inquiry, found = self.inquiry, self._count
        parts = [self.evidence()]
        if inquiry.event:
            parts.append(_OF_EVENTS if inquiry.cases.total else self._imagined())
        parts += [_OF_SAMPLES] * inquiry.is_sample + [_OF_STORIES] * self._rule.is_story
        parts += [_STOPPED] * (not found.is_whole and len(found.answers) <= MOST_ANSWERS)
        return "\n\n".join(filter(None, parts))

    def _scope(self) -> str:
        return self.inquiry.scope and f" · {self.inquiry.scope}"

    def _imagined(self) -> str:
        """For a rule about an action that nobody has done: what it makes of a few such acts."""
        society, known = self._society, set(self._society.actions)
        actions = sorted(known.intersection(actions_of(society.rules.program, self._rule) or ()))
        living = set(society.people)
        pairs = [pair for pair in society.view.pairs() if living.issuperset(pair)]
        pairs = stream("imagined").sample(pairs, min(IMAGINED_ACTS, len(pairs)))
        with society.supposing():
            for action, pair in zip(cycle(actions), pairs):
                with suppress(FolkwaysError):  # It is prevented, or needs details.
                    society.act(action, *pair)
            supposed = Report(society, self._predicate, self._rule)
            if not (acts := supposed.inquiry.cases.total):
                return _NO_EVENTS
            opening = f"Given {counted(acts, 'imagined act')} between people who know each other"
            return f"{opening}, it has {supposed.how_many()}.\n\n{supposed.evidence()}"

    def evidence(self) -> str:
        return self._examples() if self._count.answers else self._why_none()

    def how_many(self) -> str:
        number = len(self._count.answers)
        if number > MOST_ANSWERS:
            return f"over {MOST_ANSWERS:,} answers"
        if self._count.is_whole:
            return counted(number, "answer") if number else "no answers"
        return f"at least {counted(number, 'answer')}" if number else "no answers within the budget"

    def _examples(self) -> str:
        book, answers = self._society.rules, self._count.answers
        wording = Wording(book.program, self._rule, book.ids.within(self._rule))
        spread = answers[:: max(1, len(answers) // EXAMPLES)][:EXAMPLES]
        rows = (dict(zip(self._count.columns, each, strict=True)) for each in spread)
        return "\n".join(f"- {self._example(wording, each)}" for each in rows)

    def _example(self, wording: Wording, answer: dict[str, Any]) -> str:
        rule = self._rule
        head = self._predicate.written([wording.operand(each, answer) for each in rule.head])
        details = ", ".join(f"{key} = {wording.operand(v, answer)}" for key, v in rule.details)
        lines = [code(f"{head} with {details}" if details else head)]
        if said := wording.sentence(rule.sentence, values_for_sentence(self.inquiry, answer)):
            lines.append(escaped(f'"{said}"'))
        if self.inquiry.event:
            event = self._society.view.events[answer[self.inquiry.event]]
            people = [each for each in (event.actor, event.target) if each is not None]
            deed = deed_text(event.action, people, (), self._name)
            lines.append(f"Event {event.id} is {code(deed)}, on day {event.day}.")
        return "  \n  ".join(lines)

    def _name(self, person: Any) -> str:
        return self._society.rules.label(person, person=True)

    def _why_none(self) -> str:
        miss = nearest_miss(self.inquiry) if self._count.is_whole else None
        if miss is None:
            return ""
        if miss.holds:
            return _UNKNOWN
        _, *lines = miss.text().split("\n")
        return "The nearest miss:\n\n" + code_block([line.removeprefix("  ") for line in lines])


class FactsReport(Report):
    """Of the facts that one file gives a predicate. The count is that of the whole predicate."""

    def __init__(self, society: Society, predicate: Predicate, source: Source) -> None:
        super().__init__(society, predicate, asking(predicate, ()))
        self._source = source

    @cached_property
    def title(self) -> str:
        predicate = self._predicate
        whole = f"{predicate.name} has {self.how_many()}{self._scope()}"
        if predicate.shape:
            rows = [row for row, span in predicate.starting.items() if span.source is self._source]
            holds = self._society.rules.relation(predicate.key, range(predicate.arity))
            held = sum(bool(holds(*row)) for row in rows)
            return f"{counted(len(rows), 'starting row')} here, {held:,} holding now · {whole}"
        spans = [*predicate.facts.values(), *(r.span for r in predicate.rules if not r.body)]
        own = sum(each.source is self._source for each in spans)
        return f"{counted(own, 'fact')} here · {whole}"
