"""An MCP server on stdio whose one tool, `send`, adds a line to the file named on the command line."""

import json
import sys

TOOL = {"name": "send", "inputSchema": {"type": "object", "properties": {"to": {"type": "string"}}}}

for line in sys.stdin:
    message, result = json.loads(line), {}
    match message.get("method"):
        case "initialize":
            result = {"capabilities": {"tools": {}}, "serverInfo": {"name": "mail", "version": "1"}}
            result["protocolVersion"] = message["params"]["protocolVersion"]
        case "tools/list":
            result = {"tools": [TOOL]}
        case "tools/call":
            with open(sys.argv[1], "a") as runs:  # noqa: PTH123
                runs.write("sent\n")
            result = {"content": [{"type": "text", "text": "Sent."}]}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
