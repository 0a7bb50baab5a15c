find_package(Iconv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(qubic_engine STATIC ${sources})
qubic_configure(qubic_engine)
target_link_libraries(qubic_engine PUBLIC absl::status absl::statusor
                      absl::strings absl::cord PRIVATE Iconv::Iconv)
