// qubic.js, which Emscripten writes.

export interface Engine {
  /** Takes any report, and tells backend.cc whether its job is cancelled. */
  pause(report: string): Promise<boolean>;
  ccall(
    name: "Serve",
    result: "string",
    types: ["string", "array", "number"],
    values: [route: string, body: Uint8Array, size: number],
    options: { async: true },
  ): Promise<string>;
}

export default function load(options: {
  wasmBinary: ArrayBuffer;
}): Promise<Engine>;
