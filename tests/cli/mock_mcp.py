"""An MCP server over stdio. Its arguments are a file with its pages of tools, and a fault."""

import json
import sys
import time
from pathlib import Path

PAGES = json.loads(Path(sys.argv[1]).read_text())
FAULT = sys.argv[2] if sys.argv[2:] else None


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def list_tools(request):
    print("a line of a log", '{"level": "info"}', "{broken", sep="\n")
    send(method="notifications/message", params={})
    # The id is that of the client's request, which a server is free to use too.
    send(id=request["id"], method="ping")
    if json.loads(input()) != {"jsonrpc": "2.0", "id": request["id"], "result": {}}:
        sys.exit("no answer to the ping")
    index = int(request["params"].get("cursor", '"0').strip('"'))
    following = 0 if FAULT == "loop" else index + 1
    more = {"nextCursor": f'"{following}'} if following < len(PAGES) else {}
    send(id=request["id"], result={"tools": PAGES[index], **more})


greeting = {"id": json.loads(input())["id"], "result": {"serverInfo": {"name": "shop"}}}
# In one write, so the client has the notification before it sends its next request.
sys.stdout.write(json.dumps(greeting) + '\n{"method": "notifications/tools/list_changed"}\n')
sys.stdout.flush()
if json.loads(input())["method"] != "notifications/initialized":
    sys.exit("not initialized")
for line in sys.stdin:
    if FAULT == "crash":
        sys.exit("TOKEN is not set")
    elif FAULT == "hang":
        time.sleep(200)
    elif FAULT == "refuse":
        send(id=json.loads(line)["id"], error={"code": -32601, "message": "no \x1b[31mtools"})
    else:
        list_tools(json.loads(line))
