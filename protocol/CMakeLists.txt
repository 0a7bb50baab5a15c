file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(qubic_protocol STATIC ${sources})
qubic_configure(qubic_protocol)
target_link_libraries(qubic_protocol PUBLIC qubic_search absl::str_format)
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS
                            QUBIC_VERSION="${PROJECT_VERSION}")
