// What tools/site puts above service_worker.js.

declare const VERSION: string;
declare const FILES: Record<string, string>;
