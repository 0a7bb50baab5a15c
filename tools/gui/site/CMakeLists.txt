# The rules and the engine as WebAssembly. tools/site runs this under Emscripten.
cmake_minimum_required(VERSION 3.22)
project(QubicSite LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(features -msimd128 -mnontrapping-fptoint -msign-ext)
add_compile_options(-O1 -DNDEBUG ${features})

# The libraries look for their files from here.
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)
set(QUBIC_PINNED ON CACHE BOOL "")
include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
qubic_collect_licences()
file(STRINGS ${PROJECT_SOURCE_DIR}/CMakeLists.txt declaration REGEX "^project")
string(REGEX MATCH "[0-9.]+" PROJECT_VERSION "${declaration}")
add_compile_options(-O3 "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/library_gaps.h\"")
foreach(library engine search protocol)
  add_subdirectory(${PROJECT_SOURCE_DIR}/${library} ${library} EXCLUDE_FROM_ALL)
endforeach()

# Processes, training and jobs are of no use in a page, and slow to compile.
foreach(target qubic_search qubic_search_portable qubic_protocol)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX
       "(training/[a-z_]*|job_tree|client_(engine|process)|session|interpreter)\\.cc$")
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endforeach()

# Catching is slow in WebAssembly, so only what parses requests can do it.
add_library(qubic_api OBJECT ../server/api.cc)
qubic_configure(qubic_api)
target_compile_options(qubic_api PRIVATE -Os -fexceptions)
target_link_libraries(qubic_api PUBLIC qubic_protocol PRIVATE qubic::nlohmann-json3)

add_executable(qubic backend.cc ../server/engine_report.cc)
qubic_configure(qubic)
target_link_libraries(qubic PRIVATE qubic_api)
target_link_options(qubic PRIVATE -O2 ${features} -fexceptions --no-entry
  -Wl,--wrap=clock_gettime
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sWASM_BIGINT
  -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_Serve -sEXPORTED_RUNTIME_METHODS=ccall
  -sASYNCIFY -sASYNCIFY_STACK_SIZE=1048576
  -sTOTAL_STACK=4MB -sINITIAL_MEMORY=8MB -sMAXIMUM_MEMORY=128MB
  -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_LINEAR_STEP=1MB)
