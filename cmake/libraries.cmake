# The outside libraries. Each is taken from the system if it is there, and is
# otherwise fetched in the version pinned here. The environment variable
# QUBIC_SOURCES may name a folder with copies, as NAME/, to use in their place.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

set(QUBIC_SOURCES "$ENV{QUBIC_SOURCES}" CACHE PATH "Copies of the pinned sources")
option(QUBIC_PINNED "Use the pinned libraries, even where the system has its own" OFF)

set(abseil_pin abseil/abseil-cpp/releases/download/20240722.0/abseil-cpp-20240722.0.tar.gz
    f50e5ac311a81382da7fa75b97310e4b9006474f9560ac46f54a9967f07d4ae3)
set(civetweb_pin civetweb/civetweb/archive/refs/tags/v1.16.tar.gz
    f0e471c1bf4e7804a6cfb41ea9d13e7d623b2bcc7bc1e2a4dd54951a24d60285)
set(cli11_pin CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
    73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
set(googletest_pin google/googletest/releases/download/v1.16.0/googletest-1.16.0.tar.gz
    78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
set(nlohmann-json3_pin nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
set(utfcpp_pin nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
    ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)

# Sets `folder` to the pinned source of a library.
function(qubic_fetch name)
  if(QUBIC_SOURCES)
    set(folder ${QUBIC_SOURCES}/${name})
    if(NOT IS_DIRECTORY ${folder})
      message(FATAL_ERROR "QUBIC_SOURCES has no copy of ${name}: ${folder} is missing.")
    endif()
  else()
    message(STATUS "Fetching ${name}")
    list(GET ${name}_pin 0 path)
    list(GET ${name}_pin 1 hash)
    # There is no such subfolder, so the library's own build is not started.
    FetchContent_Declare(${name} URL https://github.com/${path} URL_HASH SHA256=${hash}
                         SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    set(folder ${${name}_SOURCE_DIR})
  endif()
  set(folder ${folder} PARENT_SCOPE)
  file(GLOB licence ${folder}/LICENSE ${folder}/LICENSE.*)
  if(NOT name STREQUAL googletest)
    set_property(GLOBAL APPEND PROPERTY QUBIC_LICENCES ${name} ${licence})
  endif()
endfunction()

# Notes where Debian keeps the licence of a library that the system gave.
function(qubic_system_licence name package)
  set_property(GLOBAL APPEND PROPERTY QUBIC_LICENCES ${name} /usr/share/doc/${package}/copyright)
endfunction()

# Copies the licences of all that is compiled in to licences/ in the build folder.
function(qubic_collect_licences)
  get_property(licences GLOBAL PROPERTY QUBIC_LICENCES)
  list(APPEND licences qubic ${PROJECT_SOURCE_DIR}/LICENSE)
  while(licences)
    list(POP_FRONT licences name path)
    if(EXISTS ${path})
      configure_file(${path} ${PROJECT_BINARY_DIR}/licences/${name}.txt COPYONLY)
    endif()
  endwhile()
  if(QUBIC_BUILD_PYTHON)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION qubic
            COMPONENT python EXCLUDE_FROM_ALL)
  endif()
endfunction()

# Makes the target qubic::NAME for a library that is all headers. `subfolder` is
# where its source has them.
function(qubic_header_library name header subfolder debian_package)
  if(NOT QUBIC_PINNED)
    find_path(QUBIC_${name}_DIR ${header} PATH_SUFFIXES utf8cpp)
  endif()
  if(QUBIC_${name}_DIR AND NOT QUBIC_PINNED)
    set(headers ${QUBIC_${name}_DIR})
    qubic_system_licence(${name} ${debian_package})
  else()
    qubic_fetch(${name})
    set(headers ${folder}/${subfolder})
  endif()
  add_library(qubic::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(qubic::${name} INTERFACE ${headers})
endfunction()

function(qubic_find_googletest)
  if(NOT QUBIC_PINNED)
    find_package(GTest CONFIG QUIET)
  endif()
  if(NOT TARGET GTest::gmock_main)
    qubic_fetch(googletest)
    set(INSTALL_GTEST OFF)
    set(CMAKE_CXX_STANDARD 20)
    set(CMAKE_CXX_FLAGS_RELEASE -O0)
    add_subdirectory(${folder} googletest EXCLUDE_FROM_ALL)
  endif()
endfunction()

find_package(Threads REQUIRED)
if(NOT QUBIC_PINNED AND NOT TARGET absl::strings)
  find_package(absl CONFIG QUIET)
endif()
if(TARGET absl::strings)
  qubic_system_licence(abseil libabsl-dev)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/pinned_abseil.cmake)
  set(QUBIC_OWN_ABSEIL ON)
endif()
if(MINGW)
  qubic_system_licence(mingw-w64 mingw-w64-common)
endif()
qubic_header_library(utfcpp utf8.h source libutfcpp-dev)
qubic_header_library(nlohmann-json3 nlohmann/json.hpp include nlohmann-json3-dev)
