"""Execute cells in one `rust` kernel, each within the number of seconds given as the argument.

A line of stdin is a cell's code as a JSON string, and its answer is a line: the outputs as JSON.
"""

import json
import subprocess
import sys
from contextlib import suppress
from queue import Empty

from jupyter_client.asynchronous.client import AsyncKernelClient
from nbclient import NotebookClient
from nbclient.util import run_sync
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
        allow_errors=True,
        shutdown_kernel="immediate",
        on_cell_executed=answer,
    )
    manager = client.km = client.create_kernel_manager()
    client.start_new_kernel(stdout=subprocess.DEVNULL)
    client.kc = manager.client()
    assert isinstance(client.kc, AsyncKernelClient)
    # On a busy machine a heartbeat comes late, and evcxr logs the reconnection as an error.
    client.kc.start_channels(hb=False)
    with client.setup_kernel():
        run_sync(client.kc.wait_for_ready)(timeout=limit)
        for line in sys.stdin.buffer:
            cell = {"cell_type": "code", "source": json.loads(line), "metadata": {}}
            client.execute_cell(from_dict(cell), 0)


if __name__ == "__main__":
    # A slow or dead kernel leaves its cell unanswered, and the caller names that cell.
    with suppress(TimeoutError, RuntimeError, KeyboardInterrupt):
        serve(int(sys.argv[1]))
