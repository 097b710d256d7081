"""What a kernel knows of the notebook in front of it. Importing this loads no other library."""

from .messages import Message, PassingLine, current_message, notice_stream

__all__ = ["Message", "PassingLine", "current_message", "notice_stream"]
