cmake_minimum_required(VERSION 3.22)
project(Example CXX)

if(QUBIC_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Qubic GIT_REPOSITORY ${QUBIC_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Qubic)
else()
  find_package(Qubic 1.0 REQUIRED)
endif()

add_executable(example example.cc)
target_link_libraries(example PRIVATE Qubic::search)
