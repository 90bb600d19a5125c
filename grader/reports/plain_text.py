"""Markdown to wrapped plain text."""

import textwrap
from functools import lru_cache

from markdown_it.tree import SyntaxTreeNode

from grader.reports.markdown import MATHS_TOKENS, parse, picture_in
from grader.reports.maths import BadMaths, linear
from grader.wording import aligned, harmless


@lru_cache(maxsize=512)
def to_text(markdown: str, width: int = 100) -> str:
    """Code blocks and tables are never wrapped, so that they can be pasted."""
    return harmless(_blocks(SyntaxTreeNode(parse(markdown)), width))


def to_line(markdown: str) -> str:
    """For an option, where `> 60` or `1.` starts no block."""
    return harmless(_inline(SyntaxTreeNode(parse(markdown, inline=True))))


def _blocks(node: SyntaxTreeNode, width: int) -> str:
    return "\n\n".join(filter(None, (_block(child, width) for child in node.children)))


def _block(node: SyntaxTreeNode, width: int) -> str:
    if node.type == "fence" and node.token and (picture := picture_in(node.token)):
        return to_text(picture["instead"], width)
    if node.type in ("fence", "code_block", "math_block"):
        return textwrap.indent(_inline(node) if node.type == "math_block" else node.content.rstrip(), "    ")
    if node.type in ("bullet_list", "ordered_list"):
        items = []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            bullet = "- " if node.type == "bullet_list" else f"{number}. "
            items.append(bullet + textwrap.indent(_blocks(item, width - len(bullet)), " " * len(bullet)).lstrip())
        return "\n".join(items)
    if node.type == "table":
        return aligned([[_inline(cell) for cell in row.children] for part in node.children for row in part.children])
    if node.type == "blockquote":
        return textwrap.indent(_blocks(node, width - 2), "> ")
    lines = _inline(node).split("\n")
    return "\n".join(
        textwrap.fill(line, max(20, width), break_long_words=False, break_on_hyphens=False) for line in lines
    )


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in MATHS_TOKENS:
        try:
            return linear(node.content, as_html=False)
        except BadMaths:
            return node.content
    if node.children:
        return "".join(map(_inline, node.children))
    if node.type == "code_inline":
        return f"`{node.content}`"
    return {"softbreak": " ", "hardbreak": "\n"}.get(node.type) or (node.content if node.token else "")
