"""The look of text that an input method is still composing."""

from PySide6.QtGui import QInputMethodEvent, QTextCharFormat, QTextFormat

from ..theme import current_theme

_Attribute = QInputMethodEvent.Attribute


def in_theme(event: QInputMethodEvent) -> QInputMethodEvent:
    """`event` with the theme's selection colour in place of its own highlight, which IBus makes black."""
    themed = QInputMethodEvent(event.preeditString(), [_recoloured(each) for each in event.attributes()])
    themed.setCommitString(event.commitString(), event.replacementStart(), event.replacementLength())
    return themed


def _recoloured(attribute: _Attribute) -> _Attribute:
    style = attribute.value
    if not isinstance(style, QTextFormat) or not style.hasProperty(QTextFormat.Property.BackgroundBrush):
        return attribute
    themed: QTextCharFormat = style.toCharFormat()
    themed.clearForeground()
    themed.setBackground(current_theme().colour("selection"))
    return _Attribute(attribute.type, attribute.start, attribute.length, themed)
