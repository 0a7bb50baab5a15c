# `cpack` builds a tarball, and a .deb where dpkg's tools are present.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR TGZ)
find_program(QUBIC_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(QUBIC_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_NAME qubic)
set(CPACK_PACKAGE_VENDOR "The Qubic authors")
set(CPACK_PACKAGE_CONTACT "The Qubic authors")
set(CPACK_PACKAGE_FILE_NAME
    qubic-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
    "Analyses, plays and solves positions, and writes proofs that a separate
program checks. Includes a browser board, a match runner and C++ libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/build/" "/\\\\.git/" "/node_modules/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For linking the libraries, and for running jobs.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, parallel")
include(CPack)
