find_package(benchmark REQUIRED)

# Each NAME.cc is a program. One without a main() gets Google Benchmark's.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  qubic_configure(${name})
  target_compile_definitions(${name} PRIVATE
                             QUBIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE qubic_cli benchmark::benchmark_main)
endforeach()
