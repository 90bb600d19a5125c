"""One file of a student's code: its statements, what it defines, and what is amiss in it."""

import ast
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from grader.submissions.notebooks import Cell
from grader.submissions.statements import Broken, read_statements
from grader.wording import quoted

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class SourceFile:
    """A notebook's cells are numbered through as if they were one file; `place` gives cell and line back."""

    def __init__(self, name: str, module: str, cells: Sequence[Cell]) -> None:
        self.name, self.module = name, module
        self.lines: list[str] = []
        self._cells: list[tuple[int, int | None]] = []
        self.statements: list[ast.stmt] = []
        self.broken: list[Broken] = []
        for cell in cells:
            self._cells.append((len(self.lines), cell.number))
            for statement in read_statements(cell.text, len(self.lines) + 1):
                if isinstance(statement, Broken):
                    self.broken.append(statement)
                else:
                    self.statements.append(statement)
            self.lines += cell.text.split("\n")

    def place(self, line: int) -> str:
        above, cell = self._cells[max(0, bisect_right(self._cells, line - 1, key=lambda cell: cell[0]) - 1)]
        return f"{quoted(self.name)}, " + (f"cell {cell}, " if cell else "") + f"line {line - above}"

    def line(self, line: int) -> str:
        return self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.statements for node in ast.walk(statement)]

    @cached_property
    def imports(self) -> set[str]:
        """Every module that is imported anywhere, and every name that could be one."""
        modules = set()
        for node in self.nodes:
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules |= {node.module or "", *(f"{node.module or ''}.{a.name}".lstrip(".") for a in node.names)}
        return {".".join(module.split(".")[:depth]) for module in modules for depth in (1, 2)}

    @cached_property
    def definitions(self) -> dict[str, list[ast.stmt]]:
        """For each name, the top-level statements that may give it a function, stubs included."""
        found: dict[str, list[ast.stmt]] = {}
        for statement in at_top_level(self.statements):
            if isinstance(statement, DEFINITIONS):
                found.setdefault(statement.name, []).append(statement)
            elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
                for target in statement.targets:
                    found.setdefault(getattr(target, "id", ""), []).append(statement)
        return found

    def real_definitions(self, name: str, starters: Sequence[str]) -> list[ast.stmt]:
        """One that only returns a constant is a placeholder too, if there is a better one."""
        written = [definition for definition in self.definitions.get(name, []) if not is_stub(definition, starters)]
        return [definition for definition in written if not _returns_a_constant(definition)] or written

    def binds(self, name: str) -> bool:
        """Whether the name is assigned at top level, as by `entropy = my_entropy`."""
        targets = (t for s in at_top_level(self.statements) if isinstance(s, ast.Assign) for t in s.targets)
        return any(getattr(target, "id", "") == name for target in targets)


def at_top_level(statements: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Also those inside `if`, `try` and `with`, which bind the module's names all the same."""
    waiting = list(reversed(statements))
    while waiting:
        statement = waiting.pop()
        yield statement
        if not isinstance(statement, (*DEFINITIONS, ast.ClassDef)):
            inner = (
                node for node in ast.iter_child_nodes(statement) if isinstance(node, (ast.stmt, ast.ExceptHandler))
            )
            waiting += reversed(list(inner))


def is_stub(definition: ast.stmt, starters: Sequence[str] = ()) -> bool:
    """Whether it does nothing, or is one of the `starters` (as `ast.dump` gives them) left as it was handed out."""
    if not isinstance(definition, DEFINITIONS):
        return False
    return all(map(_does_nothing, definition.body)) or bool(starters and ast.dump(definition) in starters)


def _returns_a_constant(definition: ast.stmt) -> bool:
    match [statement for statement in getattr(definition, "body", ()) if not _does_nothing(statement)]:
        case [ast.Return(value=ast.Constant())]:
            return True
    return False


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()) | ast.Return(value=None):
            return True
        case ast.Return(value=ast.Constant(value=value)):
            return value is None or value is ...
        case ast.Raise(exc=ast.Name(id="NotImplementedError") | ast.Call(func=ast.Name(id="NotImplementedError"))):
            return True
    return False
