"""An MCP server on stdio whose one tool, `send`, adds a line to the file named on the command line.

For mail to "someone" it first opens a form.
"""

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
            if message["params"]["arguments"].get("to") == "someone":
                schema = {"type": "object", "properties": {"name": {"type": "string"}}}
                form = {"message": "To whom?", "requestedSchema": schema}
                ask = {"jsonrpc": "2.0", "id": "form", "method": "elicitation/create", "params": form}
                print(json.dumps(ask), flush=True)
                sys.stdin.readline()
            with open(sys.argv[1], "a") as runs:  # noqa: PTH123
                runs.write("sent\n")
            result = {"content": [{"type": "text", "text": "Sent."}]}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
