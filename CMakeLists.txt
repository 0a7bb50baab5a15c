cmake_minimum_required(VERSION 3.22)
project(Qubic VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "An engine and exact solver for 4x4x4 tic-tac-toe")

option(QUBIC_BUILD_TESTS "Build the tests" OFF)
option(QUBIC_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(QUBIC_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(absl REQUIRED)
find_package(Threads REQUIRED)
include(cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(search)
