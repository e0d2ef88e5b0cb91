"""Execute cells in one `rust` kernel, each within the number of seconds given as the argument.

A line of stdin is a cell's code as a JSON string, and its answer is a line: the outputs as JSON.
"""

import json
import subprocess
import sys
from contextlib import suppress
from queue import Empty

from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict

# evcxr forwards stderr on another thread, so a panic can follow the end of its cell.
QUIET_SECONDS = 0.03


def serve(limit: int) -> None:
    async def answer(cell: NotebookNode, cell_index: int, **_: object) -> None:
        assert client.kc is not None
        with suppress(Empty):
            while True:
                late = await client.kc.iopub_channel.get_msg(timeout=QUIET_SECONDS)
                if late["msg_type"] == "stream":
                    client.process_message(late, cell, cell_index)
        print(json.dumps(cell.outputs), flush=True)

    client = NotebookClient(
        from_dict({"cells": [None], "metadata": {}}),
        kernel_name="rust",
        timeout=limit,
        startup_timeout=limit,
        allow_errors=True,
        shutdown_kernel="immediate",
        on_cell_executed=answer,
    )
    with client.setup_kernel(stdout=subprocess.DEVNULL):
        for line in sys.stdin.buffer:
            cell = {"cell_type": "code", "source": json.loads(line), "metadata": {}}
            client.execute_cell(from_dict(cell), 0)


if __name__ == "__main__":
    # A slow or dead kernel leaves its cell unanswered, and the caller names that cell.
    with suppress(TimeoutError, RuntimeError, KeyboardInterrupt):
        serve(int(sys.argv[1]))
