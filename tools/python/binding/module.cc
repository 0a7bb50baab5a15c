#include "tools/python/binding/module.h"

#include <string>

#include "engine/diagnostic.h"
#include "protocol/version.h"

namespace qubic::python {

py::str Text(std::string_view bytes) {
  return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

void RaiseUnlessOk(const absl::Status& status) {
  if (status.ok()) return;
  const std::string message = ErrorPlace(status).empty()
                                  ? std::string(status.message())
                                  : ErrorText(status);
  PyErr_SetObject(
      absl::IsResourceExhausted(status) ? PyExc_MemoryError : PyExc_ValueError,
      Text(message).ptr());
  throw py::error_already_set();
}

PYBIND11_MODULE(_core, core) {
  core.attr("VERSION") = Version();
  BindRules(core);
  BindSearches(core);
  BindDialogue(core);
}

}  // namespace qubic::python
