# Gives one of the project's targets its language level and warnings.
function(qubic_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                         $<$<BOOL:${QUBIC_WERROR}>:-Werror>)
  # g++ 12 sees overlap in every "text" + std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # A recent clang blames std::stable_sort for what libstdc++ 12 calls inside it.
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER 19)
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
endfunction()

# Precompiles the headers that nearly every file reads, and any further ones
# given, if QUBIC_PRECOMPILE is on. A unity build reads them only once as it is.
function(qubic_precompile target)
  if(QUBIC_PRECOMPILE AND NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <functional>
      <memory> <optional> <string> <vector> <absl/status/statusor.h>
      <absl/strings/str_cat.h> ${ARGN})
  endif()
endfunction()
