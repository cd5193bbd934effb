"""Joins a game from Python, walks ashore, and says what guards the land.

    pip install websockets      (or: apt install python3-websockets)
    python3 walk.py [URL] [SESSION_ID]
"""

import asyncio
import json
import math
import sys
import urllib.error
import urllib.request
import uuid

import websockets

HOST = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8787"
STEP_SECS = 0.1


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    try:
        with urllib.request.urlopen(HOST + path, data) as response:
            return json.load(response)
    except urllib.error.HTTPError as refusal:
        sys.exit(json.load(refusal)["error"]["message"])


class Player:
    """The newest state, and where we say that our body is."""

    def __init__(self, socket):
        self.socket = socket
        self.id = self.state = self.me = self.body = None

    async def listen(self):
        async for text in self.socket:
            message = json.loads(text)
            if message["type"] == "welcome":
                self.id = message["you"]
            elif message["type"] == "state":
                self.state = message
                self.me = next(player for player in message["players"] if player["id"] == self.id)
                # On a new epoch the host has placed the body, as it does at a crossing.
                if self.body is None or self.body["epoch"] != self.me["epoch"]:
                    self.body = {key: self.me[key] for key in ("x", "y", "epoch")}

    async def step_toward(self, x, y, stride):
        dx, dy = x - self.body["x"], y - self.body["y"]
        share = min(1, stride / (math.hypot(dx, dy) or 1))
        self.body["x"] += dx * share
        self.body["y"] += dy * share
        await self.socket.send(json.dumps({"type": "move", **self.body, "ack": self.state["tick"]}))


async def main():
    session = sys.argv[2] if len(sys.argv) > 2 else call("/v1/sessions", {})["sessionId"]
    speed = call("/v1/content")["movement"]["moveSpeed"]
    dock = call(f"/v1/sessions/{session}/layout")["home"]["docks"][0]["at"]
    request = {"playerKey": str(uuid.uuid4()), "name": "Python", "protocol": 1, "stateHz": 10}
    url = call(f"/v1/sessions/{session}/join", request)["url"]

    async with websockets.connect(url, subprotocols=["tidehost.v1.json"]) as socket:
        player = Player(socket)
        listening = asyncio.create_task(player.listen())
        while player.me is None or player.me["dock"] is None:
            if listening.done():
                sys.exit(f"The host closed the socket with code {socket.close_code}.")
            if player.body:
                await player.step_toward(*dock, speed * STEP_SECS)
            await asyncio.sleep(STEP_SECS)
        guards = sorted({enemy["type"] for enemy in player.state["enemies"]})
        print(f"{player.id} is ashore on {player.state['lands'][0]['template']}, guarded by {', '.join(guards)}")


asyncio.run(main())
