// One client for both servers. Reads a plan on standard input, plays it, and prints the seconds that took.
// Matches are made and sockets opened before the clock starts. In each match the two players take turns.

const { once } = require("events");
const { io } = require("socket.io-client");
const WebSocket = require("ws");

const soldiers = (seat) => (seat ? [3, 1, 2, 0] : [1, 3, 0, 2]);

async function post(url, body, headers) {
  const options = { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } };
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Holds the latest state that a socket was sent, and lets one caller wait for a later one.
function watcher() {
  let wake = () => {};
  const watch = { state: null, set: (state) => ((watch.state = state), wake()) };
  watch.until = async (isIt) => {
    while (!watch.state || !isIt(watch.state)) await new Promise((resolve) => (wake = resolve));
  };
  return watch;
}

// Each returns one function for each seat, which plays move `number` and waits for its answer.
const tables = {
  socket: (url, { id, headers }) =>
    Promise.all(headers.map(async (own, seat) => {
      const [socket, watch] = [new WebSocket(`${url.replace("http", "ws")}/ws/matches/${id}/`, { headers: own }), watcher()];
      socket.on("message", (data) => watch.set(JSON.parse(data).match));
      await watch.until(() => true);
      const first = watch.state.version;
      return async (number) => {
        await watch.until((match) => match.version === first + number);
        socket.send(JSON.stringify({ type: "move", decision: watch.state.decision, actions: [{ type: "allocate", soldiers: soldiers(seat) }] }));
        await watch.until((match) => match.version > first + number);
      };
    })),

  http: async (url, { id, headers }) =>
    headers.map((own, seat) => async () => {
      const { decision } = await (await fetch(`${url}/api/v1/matches/${id}`, { headers: own })).json();
      await post(`${url}/api/v1/matches/${id}/moves`, { decision, actions: [{ type: "allocate", soldiers: soldiers(seat) }] }, own);
    }),

  async rival(url) {
    const { matchID } = await post(`${url}/games/allocation/create`, { numPlayers: 2 });
    const [joined, seats] = [[], []];
    // Both join before either connects: connecting rewrites the match's players, and can undo a join.
    for (const playerID of ["0", "1"]) joined.push(await post(`${url}/games/allocation/${matchID}/join`, { playerID, playerName: playerID }));
    for (const { playerID, playerCredentials: credentials } of joined) {
      const [socket, watch] = [io(`${url}/allocation`, { transports: ["websocket"], forceNew: true }), watcher()];
      socket.on("sync", (_, { state }) => watch.set(state)).on("update", (_, state) => watch.set(state));
      await once(socket, "connect");
      socket.emit("sync", matchID, playerID, credentials, 2);
      await watch.until(() => true);
      seats.push(async (number) => {
        await watch.until((state) => state._stateID === number);
        const payload = { type: "allocate", args: [soldiers(Number(playerID))], playerID, credentials };
        socket.emit("update", { type: "MAKE_MOVE", payload }, number, matchID, playerID);
        await watch.until((state) => state._stateID > number);
      });
    }
    return seats;
  },
};

(async () => {
  const { path, url, matches, concurrent, moves } = JSON.parse(require("fs").readFileSync(0));
  const waiting = [];
  for (const match of matches) waiting.push(await tables[path](url, match));
  await new Promise((resolve) => setTimeout(resolve, 1500)); // For the work that setting up left behind.
  const began = performance.now();
  await Promise.all(Array.from({ length: concurrent }, async () => {
    for (let seats; (seats = waiting.pop()); ) for (let number = 0; number < moves; number++) await seats[number % 2](number);
  }));
  console.log((performance.now() - began) / 1000);
  process.exit();
})();
