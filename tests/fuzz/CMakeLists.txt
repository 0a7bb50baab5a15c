# Each NAME_fuzzer.cc is a libFuzzer program, with its first inputs in
# seeds/NAME/. Its test is a short run from a fixed seed.
if(NOT QUBIC_BUILD_FUZZERS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  string(REGEX REPLACE "_fuzzer$" "" name ${target})
  add_executable(${target} ${source})
  qubic_configure(${target})
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${target} PRIVATE qubic_protocol
                        $<TARGET_NAME_IF_EXISTS:qubic_verify_core>)
  add_test(NAME fuzz.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:${target}>
                   -seed=1 -runs=8000)
endforeach()
