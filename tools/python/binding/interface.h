// What the C functions of the Python package's library have in common.
// qubic/_core.py declares them to ctypes, and the package checks the arguments.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "engine/game.h"
#include "engine/position.h"
#include "search/solver.h"
#include "tools/cli/console.h"

#ifdef _WIN32
#define QUBIC_EXPORT extern "C" __declspec(dllexport)
#else
#define QUBIC_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace qubic::python {

using cli::OrFail;

// A position. Unpacked to bits, it is the three planes.
struct Marks {
  Bitboard own = 0;
  Bitboard other = 0;
  Bitboard x_moves = kAllCells;  // All bits or none.

  Position position() const {
    return x_moves != 0 ? Position(own, other, Player::kX)
                        : Position(other, own, Player::kO);
  }
};

struct Limit {
  double seconds;  // Negative for no limit.
  uint64_t nodes;
  std::atomic<bool> stop;  // Python raises it from another thread.
};
static_assert(sizeof(Limit::stop) == 1 &&
              std::atomic<bool>::is_always_lock_free);

// What Python keeps between calls, until qubic_delete.
struct Tool {
  virtual ~Tool() = default;
  virtual void Clear() {}
};

struct SolverTool : Tool {
  void Clear() override { solver->Clear(); }
  std::unique_ptr<Solver> solver;
};

// Runs `work`, and returns a string for qubic_free: '=' and the text, or else
// the initial of a Python exception and its message. Null means that memory ran
// out. Every function that can fail or throw returns this.
char* ReplyWith(const std::function<std::string()>& work) noexcept;

// Held by reference, `work` needs no memory on its way there. It may return
// nothing, and fails by throwing, as OrFail does.
template <typename Work>
char* Reply(const Work& work) noexcept {
  if constexpr (std::is_void_v<decltype(work())>) {
    return ReplyWith([&work] {
      work();
      return "";
    });
  } else {
    return ReplyWith(std::cref(work));
  }
}

// The three numbers of its Marks.
std::string Numbers(const Position& position);
// Those of the start, and then the moves.
std::string Numbers(const Game& game);

}  // namespace qubic::python
