"""The plain table that both of Studio's lists use."""

from PySide6.QtWidgets import QTreeWidget


def table(name: str, *headings: str) -> QTreeWidget:
    """`name` is for screen readers."""
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setHeaderLabels(headings)
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setAllColumnsShowFocus(True)
    tree.setStyleSheet(
        "QTreeView::item { padding: 4px 2px; }"
        "QHeaderView, QHeaderView::section { background: transparent; border: none; }"
        "QHeaderView::section { color: palette(placeholder-text); padding: 4px 5px; }"
    )
    return tree
