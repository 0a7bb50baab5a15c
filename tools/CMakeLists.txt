qubic_header_library(cli11 CLI/CLI.hpp include libcli11-dev)

# Nearly all the time goes in the libraries and the checker. The rest of the
# programs compiles twice as fast like this.
function(qubic_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitized>:-O0>)
endfunction()

# What all subcommands share.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cc$")
add_library(qubic_cli STATIC ${cli_sources})
qubic_configure(qubic_cli)
qubic_optimise_lightly(qubic_cli)
target_link_libraries(qubic_cli PUBLIC qubic_protocol qubic::cli11 qubic::nlohmann-json3
                      PRIVATE qubic::utfcpp)

# The subcommands. They register themselves and nothing refers to them, so they
# are an object library: a linker would drop them from an archive.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/commands/*.cc)
add_library(qubic_commands OBJECT ${sources})
qubic_configure(qubic_commands)
qubic_optimise_lightly(qubic_commands)
target_link_libraries(qubic_commands PUBLIC qubic_cli)

# The default openings of a match are built in.
set(openings ${PROJECT_SOURCE_DIR}/positions/openings.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${openings})
file(READ ${openings} QUBIC_OPENINGS)
configure_file(cli/commands/match/default_openings.cc.in default_openings.cc @ONLY)
target_sources(qubic_commands PRIVATE
               ${CMAKE_CURRENT_BINARY_DIR}/default_openings.cc)

qubic_add_program(qubic cli/main.cc)
qubic_optimise_lightly(qubic)
target_link_libraries(qubic PRIVATE qubic_commands)

# Companion programs, which `qubic` runs from its own directory.
add_subdirectory(verify)
add_subdirectory(gui/server)
add_custom_target(qubic_programs DEPENDS qubic qubic-verify qubic-gui)
