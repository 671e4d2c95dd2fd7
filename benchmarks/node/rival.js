// A two-player allocation game like ours, on boardgame.io with bgio-postgres: node rival.js DATABASE_URL PORT

const { Server } = require("boardgame.io/server");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const rewards = (random) => random.Die(2, 4).map((face) => [20, 50][face - 1]);

function allocate({ G, playerID, random }, soldiers) {
  const sent = soldiers.reduce((sum, count) => sum + count);
  if (G.orders[playerID] || sent > G.armies[playerID] || !soldiers.every((n) => Number.isInteger(n) && n >= 0)) return INVALID_MOVE;
  G.orders[playerID] = soldiers;
  if (G.orders.includes(null)) return;
  G.regions.forEach((reward, at) => {
    const [a, b] = G.orders.map((orders) => orders[at]);
    if (a !== b) G.armies = G.armies.map((army, seat) => army - Math.min(a, b) + (seat === Number(b > a) ? reward : 0));
  });
  Object.assign(G, { last: G.orders, orders: [null, null], regions: rewards(random), round: G.round + 1 });
}

const game = {
  name: "allocation",
  disableUndo: true,
  setup: ({ random }) => ({ round: 1, armies: [100, 100], orders: [null, null], regions: rewards(random) }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { allocate: { move: allocate, client: false, redact: true } },
  endIf: ({ G }) => G.round > 12 && { armies: G.armies },
  playerView: ({ G, playerID }) => ({ ...G, orders: G.orders.map((orders, seat) => (seat == playerID ? orders : !!orders)) }),
};

const [url, port] = process.argv.slice(2);
const server = Server({ games: [game], db: new PostgresStore(url, { logging: false }), origins: false });
const listen = server.app.listen.bind(server.app);
server.app.listen = (chosen, ready) => listen(chosen, "127.0.0.1", ready);
server.run(Number(port));
