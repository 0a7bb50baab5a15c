// The server without a browser: what it answers, and what it refuses.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import {
  QUBIC,
  faultyEngine,
  startServer,
  temporaryFolder,
} from "./support.js";

const server = await startServer();
after(server.stop);

/**
 * @param {string} path
 * @param {{body?: string | object, headers?: object, to?: {url: string}}} [options]
 */
function ask(path, { body, headers, to = server } = {}) {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? "GET" : "POST";
    request(to.url, { path, method, headers }, async (response) => {
      resolve({ status: response.statusCode, text: await text(response) });
    })
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

/**
 * @param {object} question
 * @param {{url: string}} [to]
 */
async function lastReport(question, to) {
  const body = { task: "play", start: "", moves: [], milliseconds: 50 };
  const answer = await ask("/api/think", {
    body: { ...body, ...question },
    to,
  });
  assert.equal(answer.status, 200, answer.text);
  return JSON.parse(answer.text.trim().split("\n").at(-1));
}

/**
 * Sends the start of a request, and leaves the connection open.
 * @param {string} start
 * @param {{port: string}} [to]
 */
async function begin(start, to = server) {
  const socket = connect(Number(to.port), "127.0.0.1");
  await once(socket, "connect");
  socket.write(start);
  let heard = "";
  socket.on("data", (bytes) => (heard += bytes)).on("error", () => {});
  const answer = new Promise((resolve) => {
    socket.on("close", () => resolve(heard));
  });
  return { socket, answer };
}

const SETUP = { body: {} };
const HEAD = "POST /api/read HTTP/1.1\r\nHost: localhost\r\n";

test("listens on loopback only", () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const port = Number(server.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[1]?.endsWith(`:${port}`) && fields[3] === "0A");
  assert.deepEqual(
    listening.map((fields) => fields[1]),
    [`0100007F:${port}`],
  );
});

test("refuses a foreign Host or Origin", async () => {
  const own = `localhost:${server.port}`;
  for (const [headers, status] of [
    [{ Host: own, Origin: `http://${own}` }, 200],
    [{ Host: "other.example" }, 403],
    [{ Host: `localhost.other.example:${server.port}` }, 403],
    [{ Host: "localhost:1@other.example" }, 403],
    [{ Origin: "http://other.example" }, 403],
    [{ Origin: "http://127.0.0.1:1" }, 403],
    [{ Origin: "null" }, 403],
  ]) {
    const what = JSON.stringify(headers);
    assert.equal((await ask("/", { headers })).status, status, what);
    assert.equal(
      (await ask("/api/setup", { ...SETUP, headers })).status,
      status,
      what,
    );
  }
});

test("caps the size of requests", async () => {
  for (const [headers, status] of [
    [{ "Content-Length": 2 ** 20 + 2 }, 413],
    [{ "Transfer-Encoding": "chunked" }, 411],
    [{ "Content-Encoding": "gzip" }, 411],
  ]) {
    const answer = await ask("/api/read", { body: "", headers });
    assert.equal(answer.status, status);
  }
  const nested = await ask("/api/game", { body: "[".repeat(100_000) });
  assert.equal(nested.text, "error: the request is too long");
});

test("stops reading headers at 64 KiB", async () => {
  const line = `Cookie: ${"a".repeat(4000)}\r\n`;
  for (const start of [
    HEAD.padEnd(2 ** 17, line),
    "GET /".padEnd(2 ** 17, "a"),
    `${HEAD}Cookie: `.padEnd(2 ** 17, "a"),
  ]) {
    const { answer } = await begin(start);
    assert.match(await answer, /^(HTTP\/1.. 4\d\d |$)/);
  }
});

test("a body's content type and parameters make no difference", async () => {
  const body = `#${"a=1&".repeat(2500)}\n000\n`;
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const answer = await ask("/api/read", { body, headers });
  assert.match(answer.text, /"moves":\["000"\]/);
});

test("the largest body is read whole", async () => {
  const body = "000\n".padStart(2 ** 20, "\n");
  const headers = { "Content-Type": "text/plain" };
  const answer = await ask("/api/read", { body, headers });
  assert.match(answer.text, /"moves":\["000"\]/);
});

test("a trickle of bytes does not keep a request alive", async () => {
  const starts = [`${HEAD}Cookie: `, `${HEAD}Content-Length: 1000\r\n\r\n`];
  const trickles = starts.map(async (start) => {
    const { socket, answer } = await begin(start);
    let sent = 0;
    const drip = setInterval(() => {
      if (++sent < 300) socket.write("a");
      else socket.destroy();
    }, 100);
    const heard = await answer;
    clearInterval(drip);
    assert.ok(sent < 300, start);
    assert.match(heard, /^(HTTP\/1.. 4\d\d |$)/);
  });
  await Promise.all(trickles);
});

test("slow clients hold up neither others nor Ctrl-C", async (t) => {
  const to = await startServer();
  t.after(to.stop);
  const slow = [];
  for (let i = 0; i < 50; i++) slow.push(await begin(HEAD, to));
  assert.equal((await ask("/api/setup", { ...SETUP, to })).status, 200);
  assert.equal(await to.stop(), 0);
  // None was left to time out.
  const answers = await Promise.all(slow.map(({ answer }) => answer));
  assert.deepEqual(new Set(answers), new Set([""]));
});

test("serves its own files and no others", async () => {
  for (const path of ["/../CMakeLists.txt", "/package.json", "/api/game"]) {
    assert.equal((await ask(path)).status, 404, path);
  }
});

test("an answer has its type and its guards, and HEAD gets no body", async () => {
  for (const [path, type] of [
    ["", /^text\/html/],
    ["screen/main.js", /javascript/],
    ["styles/page.css", /^text\/css/],
    ["icon.svg", /^image\/svg/],
    ["api/setup", /json/],
    ["missing", /^text\/plain/],
  ]) {
    const { headers } = await fetch(server.url + path, {
      method: path.startsWith("api/") ? "POST" : "GET",
    });
    assert.match(headers.get("Content-Type"), type);
    assert.match(
      headers.get("Content-Security-Policy"),
      /^default-src 'self'.*'none'$/,
    );
    assert.equal(headers.get("X-Content-Type-Options"), "nosniff");
    assert.equal(headers.get("Cache-Control"), "no-store");
  }
  const { answer } = await begin("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  assert.match(await answer, /^HTTP\/1.1 200 [^]*Connection: close\r\n\r\n$/);
});

test("answers a malformed request with its cause", async () => {
  const sound = { task: "play", start: "", moves: [], milliseconds: 1 };
  const won = ["000", "010", "001", "011", "002", "012", "003"];
  for (const [path, body] of [
    ["game", "{"],
    ["game", "[".repeat(16_000)],
    ["game", `{"start":"","moves":${"[".repeat(7000)}${"]".repeat(7000)}}`],
    ["game", { start: 3, moves: [] }],
    ["game", { start: "XO", moves: [] }],
    ["compose", { marks: { 400: "X" }, mover: "X" }],
    ["compose", { marks: {}, mover: "Y" }],
    ["sequence", { start: "", moves: ["000", "000"] }],
    ["think", { ...sound, task: "perft" }],
    ["think", { ...sound, milliseconds: 1e30 }],
    ["think", { ...sound, level: 11 }],
    ["think", { ...sound, moves: won }],
  ]) {
    const answer = await ask(`/api/${path}`, { body });
    assert.equal(answer.status, 400, JSON.stringify(body));
    assert.match(answer.text, /error: ./);
  }
});

test("passes no text from the page to the engine", async (t) => {
  const folder = temporaryFolder(t);
  const to = await startServer(faultyEngine("none", folder));
  t.after(to.stop);
  const sound = { task: "play", start: "", moves: [], milliseconds: 5 };
  for (const change of [
    { moves: ["000\nquit"] },
    { start: "file board.txt" },
    { milliseconds: "5\nquit" },
  ]) {
    const body = { ...sound, ...change };
    assert.equal((await ask("/api/think", { body, to })).status, 400);
  }
  const report = await lastReport({ ...sound, moves: ["(0, 0, 0)"] }, to);
  assert.equal(report.best, "001");
  const heard = readFileSync(join(folder, "heard"), "utf8").split("\n");
  assert.deepEqual(
    heard.filter((line) => !/^(ugi|uci|isready|$)/.test(line)),
    ["position startpos moves 000", "go movetime 5"],
  );
});

test("a position is proven only by a win or by all of its moves", async (t) => {
  // Two cells are empty, and neither completes a line, so only the engine's
  // reports prove anything. They come from each case's file.
  const start =
    "XOXO--XOXXOXOXOO/OOXXOXOXOXXOXOXO/XOOOXOXXOOOXOXXO/XXXOXOXOOXXOXOOX X";
  const folder = temporaryFolder(t);
  const to = await startServer(faultyEngine("scripted", folder));
  t.after(to.stop);
  const [win, draw, loss] = ["1000 0 0", "0 1000 0", "0 0 1000"];
  for (const [first, second, value] of [
    [`cp 0 wdl ${draw}`, "cp -5", null],
    [`cp 0 wdl ${draw}`, `cp -20000 wdl ${loss}`, "draw"],
    [`mate 1 wdl ${win}`, "cp -5", "win"],
    ["mate 1", `cp -20000 wdl ${loss}`, null],
  ]) {
    writeFileSync(
      join(folder, "script"),
      `info multipv 1 score ${first} pv 100\n` +
        `info multipv 2 score ${second} pv 101\n` +
        `info multipv 3 score mate 1 wdl ${win} pv 333\nbestmove 100\n`,
    );
    const question = { task: "solve", start, everyMove: true };
    const report = await lastReport(question, to);
    assert.equal(report.score.value, value, `${first}; ${second}`);
    assert.deepEqual(Object.keys(report.moves), ["100", "101"]);
  }
  // The page wishes for 64 scores, and takes as many as the engine offers.
  assert.match(
    readFileSync(join(folder, "heard"), "utf8"),
    /MultiPV value 5\n/,
  );
});

test("only an engine that knows distances gives exact ones", async (t) => {
  const folder = temporaryFolder(t);
  const to = await startServer(faultyEngine("scripted", folder));
  t.after(to.stop);
  writeFileSync(join(folder, "script"), "bestmove (none)\n");
  const refused = await lastReport(
    { task: "solve", everyMove: true, distance: true },
    to,
  );
  assert.deepEqual(refused, { score: null, moves: {}, best: null });
  const [win, loss] = ["wdl 1000 0 0", "wdl 0 0 1000"];
  // In order: once it has said `atleast`, it is known to know, and to count plies.
  for (const [score, distance, bounds] of [
    [`mate 7 ${win}`, true, [1, 7]],
    [`mate 21 lowerbound ${win} atleast 13`, true, [7, 11]],
    [`mate 13 upperbound ${win} atleast 13`, true, [7, null]],
    [`mate -22 upperbound ${loss} atleast 14`, true, [7, 11]],
    [`mate -14 lowerbound ${loss} atleast 14`, true, [7, null]],
    [`mate 7 ${win}`, true, [4, 4]],
    [`mate 7 ${win}`, false, [1, 4]],
  ]) {
    const script = `info multipv 1 score ${score} pv 000\nbestmove 000\n`;
    writeFileSync(join(folder, "script"), script);
    const question = { task: "solve", everyMove: true, distance };
    const report = await lastReport(question, to);
    const { atLeast, within } = report.moves["000"];
    assert.deepEqual([atLeast, within], bounds, score);
    // A move that is still open may win sooner, though not at once.
    if (score.includes(win)) assert.equal(report.score.atLeast, 2, score);
  }
});

test("reasons and puzzles refuse what they cannot answer", async () => {
  const game = { start: "", moves: ["000"] };
  for (const [route, body, cause] of [
    ["review", { ...game, moves: ["0"], milliseconds: 9 }, /illegal move/],
    ["review", { ...game, milliseconds: 1e9 }, /no such time/],
    ["attempt", { ...game, theme: "force", length: 2 }, /no such theme/],
    ["attempt", { ...game, theme: "sequence", length: 1e12 }, /or length/],
    ["attempt", game, /bad request/],
    ["review", { ...game, moves: [], milliseconds: 9 }, /has no move/],
    ["review", { ...game, milliseconds: 0 }, /no such time/],
  ]) {
    const answer = await ask(`/api/${route}`, { body });
    assert.equal(answer.status, 400);
    assert.match(answer.text, cause);
  }
});

/**
 * @param {string} route
 * @param {string | object} body
 */
async function answerOf(route, body) {
  const answer = await ask(`/api/${route}`, { body });
  assert.equal(answer.status, 200, answer.text);
  return JSON.parse(answer.text);
}

test("a review names the move that `qubic review` does, as a puzzle", async () => {
  for (const [name, kind] of [
    ["o-wins", "lost"],
    ["x-wins", "let_in"],
    ["draw", "last_mistake"],
  ]) {
    const file = new URL(
      `../../../positions/games/${name}.txt`,
      import.meta.url,
    );
    const input = readFileSync(file, "utf8");
    const { start, moves, positions } = await answerOf("read", input);
    const review = await answerOf("review", {
      start,
      moves,
      milliseconds: 30_000,
    });
    const [point] = review.turningPoints;
    assert.equal(point.kind, kind);
    const command = spawnSync(QUBIC, ["review", "-", "--time", "10"], {
      input,
    });
    assert.ok(String(command.stdout).includes(`\n${point.text}`), point.text);

    const { retry, number } = point;
    assert.equal(retry.start, positions[number - 1].fen);
    const told = review.moves[number - 1].reasons.map(({ text }) => text);
    assert.ok(told.join(" ").includes(retry.line[0]));
    assert.ok(String(command.stdout).includes(told.join(" ")), told.join(" "));
    const tried = (move) => answerOf("attempt", { ...retry, moves: [move] });
    assert.equal((await tried(retry.line[0])).right, true);
    assert.equal((await tried(moves[number - 1])).right, false);
  }
});

test("an explanation has the fault, and how the better move wins", async () => {
  const moves = ["001", "111", "002", "122", "010", "213", "020", "332", "333"];
  const review = await answerOf("review", {
    start: (await answerOf("game", { start: "", moves })).positions.at(-2).fen,
    moves: moves.slice(-1),
    milliseconds: 30_000,
    distance: true,
  });
  const [found] = review.moves;
  assert.match(found.fault, /\. 000 was better\.$/);
  const lines = found.reasons
    .map(({ line }) => line)
    .filter(([first]) => first === "000");
  const game = await answerOf("game", {
    start: "",
    moves: [...moves.slice(0, -1), ...lines.at(-1)],
  });
  assert.equal(game.positions.at(-1).result, "X");
});

test("the fair openings are games of three moves", async () => {
  const { openings } = await answerOf("openings", {});
  assert.equal(openings.length, 109);
  const { moves } = await answerOf("review", {
    start: "",
    moves: openings.at(-1),
    milliseconds: 300,
  });
  assert.ok(["holds", "gives_up_win"].includes(moves[2].reasons[0].kind));
});

test("a game numbered from 1 is told of no option", async () => {
  for (const body of ["4 4 4", "1 1 1\n4 4 4"]) {
    const { text } = await ask("/api/read", { body });
    assert.match(text, /run from 0 to 3/);
    assert.doesNotMatch(text, /--[a-z]/);
  }
});

test("a search stops when the page drops its request", async (t) => {
  const program = spawn(`${QUBIC}-gui`, ["--no-open", "--port", "0"]);
  t.after(() => program.kill("SIGINT"));
  const url = String((await once(program.stdout, "data"))[0]).trim();
  await ask("/api/setup", { ...SETUP, to: { url } });
  const threads = () => readdirSync(`/proc/${program.pid}/task`).length;
  const idle = threads();
  // Its time on the processor, which other programs do not lengthen.
  const seconds = () =>
    Number(readFileSync(`/proc/${program.pid}/stat`, "utf8").split(" ")[13]) /
    100;
  // The hardest draw of the suites.
  const moves = "002 003 203 332 033".split(" ");
  const question = {
    start: "",
    moves,
    milliseconds: 30_000,
    theme: "hold",
    length: 1,
  };
  for (const route of ["review", "attempt"]) {
    const asking = request(`${url}api/${route}`, { method: "POST" });
    const [answer] = await once(
      asking.end(JSON.stringify(question)),
      "response",
    );
    assert.match(String((await once(answer, "data"))[0]), /^\n+$/);
    const before = seconds();
    answer.destroy();
    while (threads() > idle) await setTimeout(10);
    assert.ok(seconds() - before < 2, route);
  }
});

test("a page that hangs up frees the engine", async () => {
  const abort = new AbortController();
  const moves = "002 003 203 332 033".split(" ");
  const question = { task: "solve", start: "", moves, everyMove: true };
  const { body } = await fetch(`${server.url}api/think`, {
    method: "POST",
    body: JSON.stringify({ ...question, milliseconds: 600_000 }),
    signal: abort.signal,
  });
  await body.getReader().read();
  abort.abort();
  assert.match((await lastReport({ task: "estimate" })).best, /^\d{3}$/);
});

test("an engine's illegal move is an error", async (t) => {
  const to = await startServer(faultyEngine("taken"));
  t.after(to.stop);
  assert.deepEqual(await lastReport({ moves: ["000"] }, to), {
    error: "The engine made an illegal move: 000 is already taken by X.",
  });
});

test("says why it cannot start", () => {
  for (const [more, cause] of [
    [["--port", server.port], /cannot listen on port \d+: it is in use/],
    [["--engine", "./no-such-engine"], /the engine will not start/],
    [["--option", "Hush=1"], /the engine has no option 'Hush'/],
  ]) {
    const run = spawnSync(QUBIC, ["gui", "--no-open", ...more]);
    assert.equal(run.status, 1);
    assert.match(String(run.stderr), cause);
  }
});

test("short of memory, it answers or else says why it cannot", async (t) => {
  // Whether the last of its threads finds room depends on the exact limit.
  const limits = Array.from({ length: 16 }, (_, step) => 138 + step);
  const starts = limits.map(async (megabytes) => {
    const script = `ulimit -v ${megabytes << 10} && exec "$0" gui --no-open --port 0`;
    const program = spawn("sh", ["-c", script, QUBIC]);
    t.after(() => program.kill("SIGINT"));
    const [errors, exit] = [text(program.stderr), once(program, "exit")];
    for await (const url of createInterface(program.stdout)) {
      const answer = await fetch(url, { signal: AbortSignal.timeout(60_000) });
      return assert.match(await answer.text(), /<title>|out of memory/);
    }
    assert.equal((await exit)[0], 1);
    assert.match(await errors, /error: .*out of memory/);
  });
  await Promise.all(starts);
});

test("a low level varies its play, unless it is given a seed", async (t) => {
  const firstMoves = async (to) => {
    const moves = new Set();
    for (let game = 0; game < 20; game++) {
      moves.add((await lastReport({ level: 0 }, to)).best);
    }
    return moves.size;
  };
  assert.ok((await firstMoves(server)) > 1);
  const seeded = await startServer(["--option", "Seed=7"]);
  t.after(seeded.stop);
  assert.equal(await firstMoves(seeded), 1);
});

test("Ctrl-C ends it cleanly, also while the engine thinks", async () => {
  const other = await startServer(faultyEngine("hang"));
  const question = {
    task: "play",
    start: "",
    moves: [],
    milliseconds: 600_000,
  };
  const thinking = await fetch(`${other.url}api/think`, {
    method: "POST",
    body: JSON.stringify(question),
  });
  assert.equal(thinking.status, 200);
  assert.equal(await other.stop(), 0);
});

test(
  "tabs that think for long hold up no other, on four engines at most",
  { timeout: 240_000 },
  async (t) => {
    const folder = temporaryFolder(t);
    // It notes its process, and thinks until it is stopped unless time is short.
    const engine = join(folder, "engine.sh");
    writeFileSync(
      engine,
      `echo $$ >>'${folder}/started'
    while read -r line; do
      case $line in
        ugi) echo ugiok ;;
        isready) echo readyok ;;
        'go movetime 50' | stop) echo bestmove 000 ;;
        go*) echo info score cp 0 pv 000 ;;
        quit) exit ;;
      esac
    done`,
    );
    const to = await startServer(["--engine", `exec sh '${engine}'`]);
    t.after(to.stop);
    const engines = () =>
      readFileSync(join(folder, "started"), "utf8")
        .match(/\d+/g)
        .filter((process) => existsSync(`/proc/${process}`)).length;
    const until = async (holds) => {
      while (!holds()) await setTimeout(10, null, { signal: t.signal });
    };
    /** A tab whose `heard` is what the server has sent it. */
    const thinkLong = async () => {
      const question = {
        task: "play",
        start: "",
        moves: [],
        milliseconds: 600_000,
      };
      const asking = request(`${to.url}api/think`, { method: "POST" });
      const [answer] = await once(
        asking.end(JSON.stringify(question)),
        "response",
      );
      const tab = { heard: "", close: () => answer.destroy() };
      answer.on("data", (bytes) => (tab.heard += bytes)).on("error", () => {});
      return tab;
    };
    const thinking = (tab) => tab.heard.includes("best");

    const tabs = [];
    while (tabs.length < 4) {
      assert.equal((await lastReport({}, to)).best, "000");
      tabs.push(await thinkLong());
      await until(() => thinking(tabs.at(-1)));
    }
    // A waiting tab gets an empty line each time that it finds no engine.
    const fifth = await thinkLong();
    await until(() => fifth.heard.length > 50);
    assert.deepEqual([thinking(fifth), engines()], [false, 4]);
    tabs.pop().close();
    await until(() => thinking(fifth));
    for (const tab of [...tabs, fifth]) tab.close();
    await until(() => engines() === 1);
  },
);

test("an unknown route is not found", async () => {
  assert.equal((await ask("/api/bench", { body: "{}" })).status, 404);
});
