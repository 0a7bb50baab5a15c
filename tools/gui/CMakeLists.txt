# The browser board is a program of its own: the HTTP library brings OpenSSL
# along, and loading that would slow the start of every other command.
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB assets CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DASSETS=${assets}" -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${assets} embed.cmake
  COMMENT "Embedding the browser board's files"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(qubic-gui ${sources} ${embedded})
qubic_configure(qubic-gui)
target_link_libraries(qubic-gui PRIVATE qubic_cli nlohmann_json::nlohmann_json
                      PkgConfig::httplib)
