include(CMakePackageConfigHelpers)

# Headers are included as "search/solver.h", as in the source tree.
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/qubic)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Qubic)
foreach(library IN LISTS QUBIC_LIBRARIES)
  set_target_properties(qubic_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS qubic_${library} EXPORT QubicTargets
          INCLUDES DESTINATION ${include_dir})
  # The headers in deeper folders are internal.
  file(GLOB headers ${library}/*.h)
  install(FILES ${headers} DESTINATION ${include_dir}/${library})
endforeach()
install(EXPORT QubicTargets NAMESPACE Qubic:: DESTINATION ${package_dir})
write_basic_package_version_file(QubicConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES cmake/QubicConfig.cmake
              ${PROJECT_BINARY_DIR}/QubicConfigVersion.cmake
        DESTINATION ${package_dir})
