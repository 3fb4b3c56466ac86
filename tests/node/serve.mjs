// Plays a short game through the `json-rpc-2.0` client, and prints what came of it as JSON.
// Its arguments are the command that starts the server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from "json-rpc-2.0";

const [program, ...options] = process.argv.slice(2);
const child = spawn(program, options, { stdio: ["pipe", "pipe", "inherit"] });
const client = new JSONRPCClient((request) => void child.stdin.write(JSON.stringify(request) + "\n"));
const peer = new JSONRPCServerAndClient(new JSONRPCServer(), client);
createInterface({ input: child.stdout }).on("line", (line) => peer.receiveAndSend(JSON.parse(line)));
const events = [];
peer.addMethod("news", (news) => void events.push(...news.events.map((event) => event.id)));

const { world, player } = await peer.request("generate", { setting: "village", people: 60, seed: 1 });
peer.notify("subscribe", { world, kinds: ["event"] });
const [{ P: farmer }] = await peer.request("query", { world, goal: "role(P, farmer)" });
await peer.request("act", { world, action: "insult", actor: player, target: farmer });
while (!(await peer.request("tick", { world, budget_ms: 1 })).done);
const batch = await client.requestAdvanced([
  { jsonrpc: "2.0", id: "a", method: "advance", params: { world, days: 2 } },
  { jsonrpc: "2.0", method: "pay", params: { world, payer: player, payee: farmer, amount: 2.5 } },
  { jsonrpc: "2.0", id: "b", method: "cash", params: { world, person: player } },
]);
const fault = await peer.request("query", { world, goal: "knos(A, B)" }).then(null, (error) => error);
const save = await peer.request("dumps", { world });
child.stdin.end();
const [status] = await once(child, "exit");
console.log(JSON.stringify({ events, batch, code: fault.code, data: fault.data, save, status }));
