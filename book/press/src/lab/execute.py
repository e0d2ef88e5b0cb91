"""Execute cells in the `rust` kernel, and print each one's outputs as a line of JSON.

The cells come on stdin, as a JSON list. The only argument is a cell's time limit in seconds.
"""

import json
import subprocess
import sys
from contextlib import suppress
from queue import Empty

from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict

# evcxr forwards stderr on another thread, so a panic's message can follow the end of its cell.
QUIET_SECONDS = 0.05


def execute(sources: list[str], limit: int) -> None:
    async def report(cell: NotebookNode, cell_index: int, **_: object) -> None:
        assert client.kc is not None
        with suppress(Empty):
            while True:
                late = await client.kc.iopub_channel.get_msg(timeout=QUIET_SECONDS)
                if late["msg_type"] == "stream":
                    client.process_message(late, cell, cell_index)
        print(json.dumps(cell.outputs), flush=True)

    cells = [{"cell_type": "code", "source": source, "metadata": {}} for source in sources]
    client = NotebookClient(
        from_dict({"cells": cells, "metadata": {}}),
        kernel_name="rust",
        timeout=limit,
        startup_timeout=limit,
        allow_errors=True,
        shutdown_kernel="immediate",
        on_cell_executed=report,
    )
    # The caller sees which cell went unanswered, and names it.
    with suppress(TimeoutError, RuntimeError):
        client.execute(stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    execute(json.load(sys.stdin.buffer), int(sys.argv[1]))
