// The inner loops are compiled once for each processor path, into
// qubic::portable and qubic::avx2; search/CMakeLists.txt lists their sources. A
// file puts such code between QUBIC_HOT_BEGIN and QUBIC_HOT_END, and all its
// includes before them.
//
// The instruction set comes from a pragma and not from -mavx2. With the flag,
// inline functions of shared headers would be built for AVX2 too, and the
// linker could hand that copy to the portable path.
#pragma once

#include <cstdlib>
#include <string_view>

// QUBIC_DECLARE_HOT declares a function that is built for every path, and
// QUBIC_HOT(Function) names the copy that this processor is to run.
#define QUBIC_DECLARE_HOT(...) \
  namespace portable {         \
  __VA_ARGS__;                 \
  }                            \
  namespace avx2 {             \
  __VA_ARGS__;                 \
  }

namespace qubic {

#if defined(__x86_64__) && !defined(__APPLE__)
// If the processor has it, unless QUBIC_CPU=portable is in the environment.
inline bool UsesAvx2() {
  static const bool uses = [] {
    const char* wanted = std::getenv("QUBIC_CPU");
    __builtin_cpu_init();
    return (wanted == nullptr || std::string_view(wanted) != "portable") &&
           __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  }();
  return uses;
}
#define QUBIC_HOT(function) \
  (::qubic::UsesAvx2() ? ::qubic::avx2::function : ::qubic::portable::function)
#else
inline bool UsesAvx2() { return false; }
#define QUBIC_HOT(function) ::qubic::portable::function
#endif

inline const char* CpuPathName() { return UsesAvx2() ? "avx2" : "portable"; }

}  // namespace qubic

#if !defined(QUBIC_HOT_AVX2)

#define QUBIC_HOT_BEGIN namespace qubic::portable {
#define QUBIC_HOT_END }

#elif defined(__clang__)

// clang-format off
#define QUBIC_HOT_BEGIN \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,popcnt\"))), apply_to = function)") \
  namespace qubic::avx2 {
#define QUBIC_HOT_END } _Pragma("clang attribute pop")

#else

// The pragmas come last: g++ 14 and 15 drop what follows them in a macro.
#define QUBIC_HOT_BEGIN namespace qubic::avx2 { \
  _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt\")")
#define QUBIC_HOT_END } _Pragma("GCC pop_options")
// clang-format on

#endif
