qubic_find_googletest()
include(GoogleTest)

# The tests' own code gains nothing from more, and compiles faster.
add_compile_options($<$<CONFIG:Release>:-Og>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_library(qubic_test_support STATIC ${support_sources})
qubic_configure(qubic_test_support)
target_link_libraries(qubic_test_support PUBLIC qubic_engine GTest::gmock)
target_compile_definitions(qubic_test_support PRIVATE
  QUBIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" QUBIC_BINARY_DIR="${PROJECT_BINARY_DIR}"
  QUBIC_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")

set(QUBIC_TEST_FILES "" CACHE STRING
    "Build only the test files whose paths match this regular expression")

add_custom_target(qubic_tests)

# An engine that misbehaves on request, for these tests and the browser board's.
qubic_add_program(faulty_engine faulty_engine.cc)
target_link_libraries(faulty_engine PRIVATE Threads::Threads)

# The engine of docs/engines.md.
qubic_add_program(example_engine ${PROJECT_SOURCE_DIR}/docs/examples/engine.cc)
add_dependencies(qubic_programs faulty_engine example_engine)

# Builds FOLDER/**/*.cc into FOLDER_tests, linked to the further arguments.
function(qubic_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  if(QUBIC_TEST_FILES)
    set(wanted ${sources})
    list(FILTER wanted INCLUDE REGEX "${QUBIC_TEST_FILES}")
    list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
    list(APPEND sources ${wanted})
    if(NOT wanted)
      return()
    endif()
  endif()
  if(NOT sources)
    return()
  endif()
  set(target ${folder}_tests)
  qubic_add_program(${target} ${sources})
  target_link_libraries(${target} PRIVATE qubic_test_support GTest::gmock_main
                        ${ARGN})
  add_dependencies(qubic_tests ${target})
  gtest_discover_tests(${target} TEST_PREFIX ${folder}. NO_PRETTY_VALUES
                       DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300)
endfunction()

qubic_add_tests(engine)
qubic_add_tests(search qubic_search qubic_verify_core)
qubic_add_tests(protocol qubic_protocol)
qubic_add_tests(tools qubic_commands)

add_subdirectory(fuzz)

foreach(target protocol_tests tools_tests)
  if(TARGET ${target})
    add_dependencies(${target} qubic_programs)
    # These leave all their work to the programs.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitized>:-O0>)
  endif()
endforeach()
