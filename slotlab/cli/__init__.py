"""The command line. Each command imports what it needs when it needs it, so that none waits for another's."""

import sys
from collections.abc import Sequence
from importlib import import_module

from slotlab.cli.arguments import parse_arguments
from slotlab.streams import prepare_streams, tell_if_no_terminal
from slotlab.text.errors import InputError
from slotlab.text.messages import tr


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        status: int = import_module(f"slotlab.cli.{arguments.module}").run(arguments)
    except InputError as error:
        print(f"slotlab: {error}", file=sys.stderr)
        tell_if_no_terminal(str(error))
        return 2
    except KeyboardInterrupt:
        print(tr("slotlab: stopped."), file=sys.stderr)
        return 130
    except Exception as error:
        tell_if_no_terminal(tr("slotlab has stopped on an unexpected error: {error}", error=repr(error)))
        raise
    return status
