// Joins a game with nothing but fetch and a WebSocket, and walks four units to the left.
//   node walk.mjs [URL] [SESSION_ID]
const [host = "http://127.0.0.1:8787", given] = process.argv.slice(2);
const Socket = globalThis.WebSocket ?? (await import("ws")).WebSocket; // Node 20 has none.

async function post(path, body) {
  const answer = await (await fetch(host + path, { method: "POST", body: JSON.stringify(body) })).json();
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

const sessionId = given ?? (await post("/v1/sessions", {})).sessionId;
const request = { playerKey: crypto.randomUUID(), name: "Walker", protocol: 1, stateHz: 10 };
const socket = new Socket((await post(`/v1/sessions/${sessionId}/join`, request)).url);
let you, me, at, goal, tick;

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "welcome") you = message.you;
  if (message.type !== "state") return;
  tick = message.tick;
  me = message.players.find((player) => player.id === you);
  // On a new epoch the host has placed the body, so walk on from there.
  if (me.epoch !== at?.epoch) at = { x: me.x, y: me.y, epoch: me.epoch };
  goal ??= me.x - 4;
};

const walking = setInterval(() => {
  if (!at) return;
  if (me.x <= goal) return socket.close(1000);
  at.x = Math.max(goal, at.x - 0.5); // Half a unit each 100 ms is full speed.
  socket.send(JSON.stringify({ type: "move", ...at, ack: tick }));
}, 100);

socket.onclose = () => {
  clearInterval(walking);
  console.log(`${you} is at ${me?.x}, ${me?.y}`);
};
