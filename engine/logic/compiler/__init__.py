"""The default back end: each rule becomes Python loops, once for each pattern of given arguments.

Evaluation is goal-directed. Small predicates are inlined, others are functions, and costly ones
keep their answers in tables that last for one query.
"""

from folkways.engine.logic.compiler.linking import CompiledBackend

__all__ = ["CompiledBackend"]
