// Keeps the site for use without a network, and takes up a new version only as
// the page loads, so that no game is interrupted.

// There is none on a plain http:// address, other than this machine's.
const workers = navigator.serviceWorker;
const waiting = (await workers?.getRegistration("."))?.waiting;
if (waiting && workers.controller) {
  workers.oncontrollerchange = () => location.reload();
  waiting.postMessage("take over");
}
// The page works without it, as it must where a browser stores nothing.
await workers?.register("service_worker.js").catch(console.warn);

export {};
