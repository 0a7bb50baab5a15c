// What backend.cc calls, in the form that Emscripten's linker reads.
// Module.host is a Host of web/worker.js.
/* global mergeInto, LibraryManager, Module, Asyncify, HEAPU8 */

mergeInto(LibraryManager.library, {
  RequestPartSize: function (part) {
    return Module.host.parts[part].length;
  },
  CopyRequestPart: function (part, into) {
    HEAPU8.set(Module.host.parts[part], into);
  },
  Respond: function (ok, text, size) {
    Module.host.respond(Boolean(ok), HEAPU8.slice(text, text + size));
  },
  PauseForMessages__deps: ["$Asyncify"],
  PauseForMessages: function () {
    return Asyncify.handleSleep(function (resume) {
      Module.host.pause(resume);
    });
  },
});
