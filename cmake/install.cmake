include(GNUInstallDirs)

# A program that links the libraries needs their Abseil, which must be the system's.
if(NOT QUBIC_OWN_ABSEIL)
  include(${CMAKE_CURRENT_LIST_DIR}/install_libraries.cmake)
endif()

set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/qubic)
install(FILES README.md CHANGELOG.md DESTINATION ${doc_dir})
install(FILES LICENSE DESTINATION ${doc_dir} RENAME copyright)
install(DIRECTORY docs ${PROJECT_BINARY_DIR}/licences DESTINATION ${doc_dir})
install(DIRECTORY positions DESTINATION ${CMAKE_INSTALL_DATADIR}/qubic)

foreach(program qubic qubic-verify qubic-gui)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()

# The program writes its own manual, so it has to run on the build machine.
if(TARGET qubic AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_custom_command(OUTPUT qubic.1 qubic.bash DEPENDS qubic
                     COMMAND qubic manual man --out qubic.1
                     COMMAND qubic manual bash --out qubic.bash)
  add_custom_target(qubic_manual ALL DEPENDS qubic.1 qubic.bash)
  install(FILES ${PROJECT_BINARY_DIR}/qubic.1
          DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/qubic.bash RENAME qubic
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
