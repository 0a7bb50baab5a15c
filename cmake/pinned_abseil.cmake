# Builds the parts of the pinned Abseil that Qubic uses as one library, from
# nearly one file. Abseil's own build of them takes ten times as long.
qubic_fetch(abseil)
set(absl ${folder}/absl)
set(patterns base/*.cc container/*.cc crc/*.cc debugging/*.cc hash/*.cc numeric/*.cc
    profiling/*.cc status/*.cc strings/*.cc synchronization/*.cc time/*.cc)
list(TRANSFORM patterns PREPEND ${absl}/)
file(GLOB_RECURSE sources RELATIVE ${absl} ${patterns})
list(FILTER sources EXCLUDE REGEX
     "test|benchmark|fuzz|matchers|print_hash|pow10|scoped_set_env|poison|stack_consumption|examine_stack|failure_signal|leak_check|time_zone_lookup|symbolize")
list(TRANSFORM sources PREPEND ${absl}/)

# These two would load a library of the system's, for what we never ask: the names
# in a stack trace on Windows, and the local time zone. For Windows 10 the
# latter does not even compile with the headers of MinGW-w64 13 or 14.
file(CONFIGURE OUTPUT abseil_rest.cc CONTENT [[
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x603
#include <cstdlib>
#include <cstring>
#include "absl/debugging/symbolize.h"
#include "absl/debugging/symbolize_unimplemented.inc"
#include "absl/time/internal/cctz/src/time_zone_fixed.h"
#include "absl/time/internal/cctz/src/time_zone_impl.h"
#undef __APPLE__
#include "absl/time/internal/cctz/src/time_zone_lookup.cc"
]])
set(apart ${CMAKE_CURRENT_BINARY_DIR}/abseil_rest.cc)
# Each of these shares a private name with a neighbour.
foreach(file debugging/internal/utf8_for_code_point strings/numbers time/format
             time/internal/cctz/src/time_zone_posix)
  list(APPEND apart ${absl}/${file}.cc)
endforeach()
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(qubic_abseil STATIC ${sources} ${apart})
set_target_properties(qubic_abseil PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(qubic_abseil SYSTEM PUBLIC ${folder})
target_compile_features(qubic_abseil PUBLIC cxx_std_20)
target_compile_options(qubic_abseil PRIVATE -w $<$<CONFIG:Release>:-O1>)
target_link_libraries(qubic_abseil PUBLIC Threads::Threads)
foreach(part cord flat_hash_map flat_hash_set status statusor str_format strings)
  add_library(absl::${part} ALIAS qubic_abseil)
endforeach()
