#include "search/support/mapped_memory.h"

#include <sys/mman.h>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace qubic {

void Unmapper::operator()(void* memory) const { munmap(memory, bytes); }

absl::StatusOr<MappedMemory> MapMemory(size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    return absl::ResourceExhaustedError(
        absl::StrCat("cannot allocate ", bytes >> 20, " MB for a table"));
  }
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return MappedMemory(memory, Unmapper{bytes});
}

bool ReleasePages([[maybe_unused]] void* memory,
                  [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  return madvise(memory, bytes, MADV_DONTNEED) == 0;
#else
  return false;
#endif
}

}  // namespace qubic
