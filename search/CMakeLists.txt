file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(qubic_search STATIC ${sources})
qubic_configure(qubic_search)
target_link_libraries(qubic_search PUBLIC qubic_engine absl::time
                      absl::flat_hash_map absl::flat_hash_set Threads::Threads)

# The book is part of the program.
set(book ${PROJECT_SOURCE_DIR}/positions/book.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${book})
file(READ ${book} QUBIC_BOOK)
configure_file(book_text.cc.in book_text.cc @ONLY)
target_sources(qubic_search PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/book_text.cc)

# hot/ is compiled once for each processor path; see hot/path.h.
file(GLOB hot_sources CONFIGURE_DEPENDS hot/*.cc)
function(qubic_add_path name)
  set(target qubic_hot_${name})
  add_library(${target} OBJECT ${hot_sources})
  qubic_configure(${target})
  target_compile_definitions(${target} PRIVATE ${ARGN})
  # Fused multiply-adds would make the paths' node counts differ.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wno-psabi)
  target_link_libraries(${target} PRIVATE qubic_engine absl::flat_hash_map)
  target_sources(qubic_search PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

qubic_add_path(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  qubic_add_path(avx2 QUBIC_HOT_AVX2)
endif()
