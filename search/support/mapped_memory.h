// A large block of memory for a table. These are search/'s only system calls.
#ifndef QUBIC_SEARCH_SUPPORT_MAPPED_MEMORY_H_
#define QUBIC_SEARCH_SUPPORT_MAPPED_MEMORY_H_

#include <cstddef>
#include <memory>

#include "absl/status/statusor.h"

namespace qubic {

struct Unmapper {
  size_t bytes;
  void operator()(void* memory) const;
};
using MappedMemory = std::unique_ptr<void, Unmapper>;

// It starts as zeros, and takes up room only as it is touched.
absl::StatusOr<MappedMemory> MapMemory(size_t bytes);

// Zeroes such memory without touching it. False where the system cannot.
bool ReleasePages(void* memory, size_t bytes);

}  // namespace qubic

#endif  // QUBIC_SEARCH_SUPPORT_MAPPED_MEMORY_H_
