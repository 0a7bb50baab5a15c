#include "tools/python/binding/waiting.h"

#include <future>

#include "tools/python/binding/module.h"

namespace qubic::python {
namespace {

// At exit, Python before 3.14 ends a daemon thread that asks for the GIL by
// unwinding it, which pybind11's guards turn into an abort. It sleeps instead.
void WithoutGil(const std::function<void()>& wait) {
  PyThreadState* const state = PyEval_SaveThread();
  wait();
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    while (true) pause();
  }
}

}  // namespace

void Await(const std::function<void(const StopFlag&)>& work) {
  StopFlag stop = false;
  std::future<void> done = std::async(std::launch::async, [&] { work(stop); });
  for (bool ready = false; !ready;) {
    WithoutGil([&] {
      ready = done.wait_for(kPollInterval) == std::future_status::ready;
    });
    if (!ready && PyErr_CheckSignals() != 0) {
      stop = true;
      WithoutGil([&] { done.wait(); });
      throw py::error_already_set();
    }
  }
  done.get();
}

}  // namespace qubic::python
