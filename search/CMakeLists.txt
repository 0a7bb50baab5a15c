# These are compiled once for each processor path; see support/cpu_path.h.
set(per_path_sources
    alpha_beta/tree_search.cc
    guide/guide_estimates.cc
    lookahead/lookahead.cc
    proofs/strategy_writer.cc
    solve/dfpn_worker.cc
    threats/sequence_query.cc
    training/guide_loss.cc
    training/samples.cc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(REMOVE_ITEM sources ${per_path_sources})
add_library(qubic_search STATIC ${sources})
qubic_configure(qubic_search)
target_link_libraries(qubic_search PUBLIC qubic_engine absl::flat_hash_map
                      absl::flat_hash_set)

# The book and the opening table are part of the program.
set(book ${PROJECT_SOURCE_DIR}/positions/book.txt)
set(table ${PROJECT_SOURCE_DIR}/positions/opening-table.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${book} ${table})
file(READ ${book} QUBIC_BOOK)
file(READ ${table} QUBIC_OPENING_TABLE)
configure_file(openings/built_in_texts.cc.in built_in_texts.cc @ONLY)
target_sources(qubic_search PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_texts.cc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in_texts.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Fused multiply-adds would make node counts differ between processors.
target_compile_options(qubic_search PRIVATE -ffp-contract=off)
function(qubic_add_path name)
  set(target qubic_search_${name})
  add_library(${target} OBJECT ${per_path_sources})
  qubic_configure(${target})
  target_compile_definitions(${target} PRIVATE ${ARGN})
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wno-psabi)
  # In a unity build, g++ would stop inlining before it reached the solver.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
  target_link_libraries(${target} PRIVATE qubic_engine absl::flat_hash_map)
  target_sources(qubic_search PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

qubic_add_path(portable)
# A Mac's build may be for two processors at once; cpu_path.h chooses alike.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND NOT APPLE)
  qubic_add_path(avx2 QUBIC_HOT_AVX2)
  # On Windows g++ does not align the stack for the AVX registers that it spills.
  if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(qubic_search_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endif()
