// qubic.js, which Emscripten writes.

export interface Engine {
  /** What imports.js calls. */
  host: object;
  ccall(
    name: "Serve",
    result: null,
    types: [],
    values: [],
    options: { async: true },
  ): Promise<void>;
}

export default function load(options: {
  wasmBinary: ArrayBuffer;
}): Promise<Engine>;
