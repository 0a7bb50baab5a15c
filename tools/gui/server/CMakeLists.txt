# The browser board is a program of its own, so that loading its HTTP library
# does not slow the start of every other command.
if(NOT QUBIC_PINNED)
  find_path(QUBIC_civetweb_DIR civetweb.h)
  find_library(QUBIC_civetweb_LIBRARY civetweb)
endif()
if(QUBIC_civetweb_DIR AND QUBIC_civetweb_LIBRARY AND NOT QUBIC_PINNED)
  add_library(qubic_civetweb INTERFACE)
  target_include_directories(qubic_civetweb SYSTEM INTERFACE ${QUBIC_civetweb_DIR})
  target_link_libraries(qubic_civetweb INTERFACE ${QUBIC_civetweb_LIBRARY})
else()
  enable_language(C)
  qubic_fetch(civetweb)
  add_library(qubic_civetweb STATIC ${folder}/src/civetweb.c)
  target_include_directories(qubic_civetweb SYSTEM PUBLIC ${folder}/include)
  target_compile_definitions(qubic_civetweb PRIVATE NO_SSL NO_CGI NO_FILES NO_CACHING
                             PUBLIC CIVETWEB_API=)
  target_compile_options(qubic_civetweb PRIVATE -w -O1)
  target_link_libraries(qubic_civetweb PRIVATE Threads::Threads $<$<BOOL:${WIN32}>:ws2_32>)
endif()

set(web ${PROJECT_SOURCE_DIR}/tools/gui/web)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${web}/*.html ${web}/*.css ${web}/*.js
     ${web}/*.svg ${web}/*.txt)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DASSETS=${assets}" -DWEB=${web} -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${assets} embed.cmake
  COMMENT "Embedding the browser board's files"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
qubic_add_program(qubic-gui ${sources} ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
qubic_optimise_lightly(qubic-gui)
target_link_libraries(qubic-gui PRIVATE qubic_cli qubic::nlohmann-json3 qubic_civetweb)
set_property(GLOBAL APPEND PROPERTY QUBIC_LICENCES
             lit-html ${web}/vendor/lit-html-license.txt)
