// qubic._core: the libraries as the Python package calls them. The package
// checks the ranges of numbers; qubic/_core.pyi gives the signatures.
#ifndef QUBIC_TOOLS_PYTHON_BINDING_MODULE_H_
#define QUBIC_TOOLS_PYTHON_BINDING_MODULE_H_

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace qubic::python {

namespace py = pybind11;

// A message may quote input that is not UTF-8.
py::str Text(std::string_view bytes);

// Raises MemoryError, or ValueError with the command line's message.
void RaiseUnlessOk(const absl::Status& status);

template <typename T>
T ValueOrRaise(absl::StatusOr<T> result) {
  RaiseUnlessOk(result.status());
  return *std::move(result);
}

void BindRules(py::module_& core);
void BindSearches(py::module_& core);
void BindDialogue(py::module_& core);

}  // namespace qubic::python

#endif  // QUBIC_TOOLS_PYTHON_BINDING_MODULE_H_
