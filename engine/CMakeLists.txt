file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(qubic_engine STATIC ${sources})
qubic_configure(qubic_engine)
target_link_libraries(qubic_engine PUBLIC absl::status absl::statusor
                      absl::strings absl::cord Threads::Threads
                      PRIVATE $<BUILD_INTERFACE:qubic::utfcpp>
                              $<BUILD_INTERFACE:qubic::nlohmann-json3>)

# The system's calls are part of the lowest library. Windows's headers define
# many short names, so they are kept from the other files.
set(system ${PROJECT_SOURCE_DIR}/system/posix.cc)
if(WIN32)
  set(system ${PROJECT_SOURCE_DIR}/system/windows.cc)
endif()
target_sources(qubic_engine PRIVATE ${system})
set_source_files_properties(${system} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
