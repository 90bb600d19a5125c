"""A student's files, made ready to run: which statements to execute, and in what order."""

import __future__

import ast
import copy
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from grader.sandbox.jobs import Failure, Statement
from grader.submissions.source import DEFINITIONS, IMPORTS, SourceFile, at_top_level, is_stub
from grader.wording import quoted

MOST_STATEMENTS = 5000


@dataclass
class Program:
    """One file, and those of the others that it imports."""

    files: dict[str, SourceFile]  # by file name, the main one first
    statements: list[Statement]
    called_names: frozenset[str]
    warnings: list[str]
    given_up: dict[int, Failure] = field(default_factory=dict)

    @property
    def main(self) -> SourceFile:
        return next(iter(self.files.values()))

    @property
    def imports(self) -> set[str]:
        return {module for file in self.files.values() for module in file.imports}


def assemble(main: SourceFile, others: Sequence[SourceFile], starters: Sequence[str]) -> Program:
    files = [main]
    for file in files:
        taken = {each.module for each in files}
        files += {o.module: o for o in reversed(others) if o.module in file.imports - taken}.values()
    functions = [node for file in files for node in file.nodes if isinstance(node, (*DEFINITIONS, ast.Lambda))]
    needed = {name for function in functions for name in _free_names(function)}
    called = {
        n.func.id for file in files for n in file.nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)
    }
    notes: list[str] = []
    statements = []
    for file in files:
        notes += _syntax_warnings(file)
        stubs = _stubs(file, starters, notes)
        nodes = [node for node in _flattened(file.statements) if node not in stubs and not _is_main_guard(node)]
        # Imports first: a notebook's may stand below their first use, and must not replace the student's own function.
        nodes.sort(key=lambda node: not isinstance(node, IMPORTS))
        compiled = [_compiled(node, file, _is_essential(node, needed)) for node in nodes]
        statements += [each for each in compiled if each.essential or len(compiled) <= MOST_STATEMENTS]
        for node in (*_fallbacks(file, stubs, needed), *sorted(stubs, key=lambda stub: stub.lineno)):
            statements.append(_compiled(node, file, True)._replace(fallback_for=_bound_by(node)))
    return Program({file.name: file for file in files}, statements, frozenset(called & needed), notes)


def _syntax_warnings(file: SourceFile) -> list[str]:
    return [
        f"{file.place(b.line)}: syntax error ({syntax_message(b.message)}), so that code was skipped."
        for b in file.broken
    ]


def syntax_message(message: str) -> str:
    return quoted(message.partition(" (detected at")[0].partition(" on line ")[0], 120)


def _stubs(file: SourceFile, starters: Sequence[str], notes: list[str]) -> set[ast.stmt]:
    """The last real definition counts, whatever stub follows it, and so does one that is imported."""
    stubs = set()
    for name, definitions in file.definitions.items():
        real = file.real_definitions(name, starters)
        if real and (sum(not is_stub(each, starters) for each in definitions) > 1 or definitions[-1] is not real[-1]):
            notes.append(f"{file.place(real[-1].lineno)}: `{name}` is defined more than once. This definition counts.")
        stubs |= set(definitions) - set(real)
    return stubs


def _flattened(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """One missing module must not take the others on its line along."""
    for statement in statements:
        for alias in statement.names if isinstance(statement, ast.Import) else ():
            yield ast.copy_location(ast.Import([alias]), statement)
        if not isinstance(statement, ast.Import):
            yield statement


def _fallbacks(file: SourceFile, stubs: set[ast.stmt], needed: set[str]) -> Iterator[ast.stmt]:
    """What the functions may need from a block that fails half way, or that runs only as a script."""
    for statement in file.statements:
        inner = [node for node in at_top_level([statement]) if node is not statement and isinstance(node, ast.stmt)]
        yield from _flattened(
            node for node in inner if isinstance(node, (*IMPORTS, *DEFINITIONS)) and node not in stubs
        )
        if _is_main_guard(statement):
            yield from (node for node in inner if isinstance(node, ast.Assign) and _is_essential(node, needed))
        if isinstance(statement, DEFINITIONS) and statement not in stubs and (defaults := statement.args.defaults):
            # `def entropy(labels=data["Play"])` needs no data once it is given its argument.
            lenient = copy.copy(statement)
            lenient.args = copy.copy(statement.args)
            lenient.args.defaults = [
                d if isinstance(d, ast.Constant) else ast.copy_location(ast.Constant(None), d) for d in defaults
            ]
            yield lenient


def _bound_by(node: ast.stmt) -> tuple[str, ...]:
    if isinstance(node, IMPORTS):
        return tuple(alias.asname or alias.name.partition(".")[0] for alias in node.names)
    if isinstance(node, DEFINITIONS):
        return (node.name,)
    stored = (each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
    return tuple(stored) or ("__name__",)


def _is_main_guard(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(ast.Compare(ast.Name(id="__name__"), [ast.Eq()], [ast.Constant(value="__main__")]), orelse=[]):
            return True
    return False


def _free_names(function: ast.AST) -> set[str]:
    read: set[str] = set()
    own: set[str] = set()
    shared: set[str] = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else own).add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
    return read - own | shared


def _is_essential(statement: ast.stmt, needed: set[str]) -> bool:
    for node in ast.walk(statement):
        if isinstance(node, (*IMPORTS, *DEFINITIONS, ast.ClassDef)):
            return True
        if isinstance(node, (ast.Name, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            target = node.value if isinstance(node, ast.Subscript) else node
            if getattr(target, "id", None) in needed:
                return True
    return isinstance(statement, ast.Assign) and isinstance(statement.value, (ast.Lambda, ast.Name))


def _compiled(node: ast.stmt, file: SourceFile, essential: bool) -> Statement:
    # Annotations are not evaluated, so `labels: pd.Series` needs no pandas.
    flags = __future__.annotations.compiler_flag
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            code = compile(ast.Module([node], []), file.name, "exec", flags, dont_inherit=True)
        except (RecursionError, SyntaxError, MemoryError):
            code = compile(
                "\n" * (node.lineno - 1) + "raise SyntaxError('this is nested too deeply')", file.name, "exec"
            )
    return Statement(file.name, node.lineno, code, essential)
