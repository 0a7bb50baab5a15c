# An outside program, as it was written against release 1.0. It must keep
# building and running: change the product, not this folder.
cmake_minimum_required(VERSION 3.22)
project(WrittenForRelease1 CXX)

if(QUBIC_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Qubic GIT_REPOSITORY ${QUBIC_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Qubic)
else()
  find_package(Qubic 1.0 REQUIRED)
endif()

# Each header must give its names when it is the only one included. Once is
# enough for that, so FetchContent gets them all in one file.
file(STRINGS headers.txt rows REGEX "^[a-z]")
set(units "")
foreach(row IN LISTS rows)
  string(REPLACE " " ";" names "${row}")
  list(POP_FRONT names header)
  list(JOIN names ", qubic::" uses)
  string(MAKE_C_IDENTIFIER ${header} name)
  file(CONFIGURE OUTPUT ${name}.cc
       CONTENT "#include \"${header}\"\nnamespace ${name} { using qubic::${uses}; }\n")
  list(APPEND units ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
endforeach()
add_library(headers OBJECT ${units})
target_link_libraries(headers PRIVATE Qubic::protocol)
if(QUBIC_GIT_URL)
  set_target_properties(headers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
else()
  target_precompile_headers(headers PRIVATE <chrono> <functional> <mutex> <random>
                            <thread> <absl/status/statusor.h>)
endif()

add_executable(program program.cc)
target_link_libraries(program PRIVATE Qubic::protocol)
