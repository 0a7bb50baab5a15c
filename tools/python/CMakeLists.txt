find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cc)
pybind11_add_module(qubic_python NO_EXTRAS ${sources})
qubic_configure(qubic_python)
target_link_libraries(qubic_python PRIVATE qubic_protocol)
# The time goes in the libraries, so the glue is built to compile quickly.
target_compile_options(qubic_python PRIVATE -O1)
set_target_properties(qubic_python PROPERTIES OUTPUT_NAME _core
                      INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS qubic_python DESTINATION qubic COMPONENT python EXCLUDE_FROM_ALL)
