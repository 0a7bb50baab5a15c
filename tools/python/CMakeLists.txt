# A plain library that ctypes loads, so it fits every version of Python.
file(GLOB sources CONFIGURE_DEPENDS binding/*.cc)
add_library(qubic_python MODULE ${sources})
qubic_configure(qubic_python)
qubic_stand_alone(qubic_python)
# It shares the work of `grade` and `positions` with the program.
target_link_libraries(qubic_python PRIVATE qubic_commands)
set_target_properties(qubic_python PROPERTIES PREFIX "" OUTPUT_NAME libqubic)

# Another library in the same process may bring another Abseil, so this one
# exports only its own functions. On Windows that is the default.
if(APPLE)
  target_link_options(qubic_python PRIVATE "LINKER:-exported_symbol,_qubic_*")
elseif(NOT WIN32)
  target_link_options(qubic_python PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/binding/exports.map")
endif()

set(packaged qubic_python qubic qubic-verify qubic-gui)
set_target_properties(${packaged} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${packaged} DESTINATION qubic COMPONENT python EXCLUDE_FROM_ALL)
